from django.db import connection
from django.test.utils import CaptureQueriesContext


def count_queries(action):
    with CaptureQueriesContext(connection) as queries:
        action()
    return len(queries)


def count_page_queries(client, address):
    def visit():
        assert client.get(address).status_code == 200

    client.get(address)  # a first visit may also note that this person is here
    return count_queries(visit)
