from triage.cases import close_case, take_case
from triage.models import Outcome


def last_flag(case):
    return case.flags.latest("pk").pk


def close(case, actor, outcome=Outcome.NO_ACTION):
    take_case(case=case, actor=actor)
    close_case(case=case, actor=actor, outcome=outcome, last_flag=last_flag(case))
    case.refresh_from_db()
