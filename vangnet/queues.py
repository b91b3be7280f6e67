"""Which task waits in which queue."""

# Each queue has a worker of its own, so that slow work never holds up urgent work.
QUEUES = {
    "desk": ["triage.tasks.open_cases", "triage.tasks.return_cases"],
    "alerts": [
        "triage.alerts.tasks.send_alerts",
        "triage.alerts.tasks.keep_watch",
        "triage.alerts.tasks.mail_links",
    ],
    "scoring": ["learning.tasks.score_posts"],
    "reading": ["learning.tasks.read_posts"],
    "training": [
        "vangnet.erasure.tasks.run_erasures",
        "vangnet.erasure.tasks.apply_retention",
        "learning.tasks.train_models",
        "learning.tasks.refill_queue",
        "learning.resources.tasks.propose_terms",
        "learning.resources.tasks.run_scaling_tests",
    ],
    "imports": [
        "annotation.tasks.import_uploads",
        "annotation.exchange.tasks.import_annotations",
    ],
    "indexing": [
        "triage.search.tasks.index_posts",
        "annotation.snapshots.tasks.renew_snapshots",
        "vangnet.backup.tasks.forget_old_backups",
    ],
    "polling": ["annotation.polling.tasks.poll_sources", "accounts.tasks.forget_expired"],
    "experiments": ["learning.experiments.tasks.run_experiments"],
}
BULK = {"reading", "training", "imports", "indexing"}  # these give their memory back when they are done
# Pages, cases and alerts need little of the processor, and get it first. Then comes scoring.
NICENESS = {"scoring": 5, "reading": 15, "training": 15, "indexing": 15}
