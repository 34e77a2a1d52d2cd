"""Following a link without a server."""

from urllib.parse import parse_qs, urlsplit

from boardkit.links.reading import read_query


def query_of(link):
    [path] = parse_qs(urlsplit(link).query)["urlpath"]
    page, _, query = path.partition("?")
    assert page == "voila/render/binder/play.ipynb"
    return query


def opened(link):
    visit = read_query(query_of(link))
    assert visit.messages == []
    return visit
