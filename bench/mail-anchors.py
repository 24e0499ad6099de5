"""Prints, as JSON, the web links in the anchors of each message under a folder, as Python's own parsers see them."""
import email
import json
import pathlib
import re
import sys
from html.parser import HTMLParser


class Anchors(HTMLParser):
    def __init__(self):
        super().__init__()
        self.links = set()

    def handle_starttag(self, tag, attrs):
        href = next((value or "" for name, value in attrs if name == "href"), "").strip()
        if tag == "a" and re.match("https?://.", href, re.I):
            self.links.add(href)


def anchors_of(path):
    links = set()
    for part in email.message_from_bytes(path.read_bytes()).walk():
        if part.get_content_type() == "text/html":
            body = part.get_payload(decode=True)
            try:
                html = body.decode(part.get_content_charset("utf-8"), "replace")
            except LookupError:
                html = body.decode("utf-8", "replace")
            parser = Anchors()
            parser.feed(html)
            parser.close()
            links |= parser.links
    return sorted(links)


json.dump({str(path): anchors_of(path) for path in pathlib.Path(sys.argv[1]).rglob("*.eml")}, sys.stdout)
