"""How quick the desk's pages are, and how soon a pushed post is an urgent case and a mail."""

from benchmarks import stack


def main() -> None:
    arguments = stack.parser(__doc__)
    arguments.add_argument("--cases", type=int, default=5000, help="open cases")
    arguments.add_argument("--views", type=int, default=100, help="of each page")
    arguments.add_argument("--pushes", type=int, default=30, help="under each load")
    arguments.add_argument("--archive", type=int, default=100_000, help="posts")
    options = arguments.parse_args()
    with stack.running(options) as centre:
        from benchmarks import desk_alerts, desk_pages

        print(stack.describe(options))
        desk_pages.measure(centre, cases=options.cases, views=options.views)
        desk_alerts.measure(centre, pushes=options.pushes, archive=options.archive)


if __name__ == "__main__":
    main()
