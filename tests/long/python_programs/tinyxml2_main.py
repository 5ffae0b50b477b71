"""Reads, walks, changes and prints a document."""

from tinyxml2_api import Ref
from tinyxml2_api import tinyxml2 as xml


class Names(xml.XMLVisitor):
    def __init__(self) -> None:
        super().__init__()
        self.found: list[str] = []

    def VisitEnter(self, node: object, *_attribute: object) -> bool:
        if isinstance(node, xml.XMLElement):
            self.found.append(node.Name())
        return True


document = xml.XMLDocument()
assert document.Parse("<a><b>") == xml.XML_ERROR_MISMATCHED_ELEMENT
assert document.Parse('<shelf><book year="1979">Gödel</book><map/></shelf>') == xml.XML_SUCCESS
shelf = document.RootElement()
assert shelf
book, year = shelf.FirstChildElement("book"), Ref(0)
assert book
assert book.QueryIntAttribute("year", year) == xml.XML_SUCCESS
assert (book.GetText(), year.value, shelf.FirstChildElement("none")) == ("Gödel", 1979, None)
note = document.NewElement("note")
assert note
for name, setting in ("i", 3), ("b", True), ("d", 0.5), ("s", "x"):
    note.SetAttribute(name, setting)
shelf.InsertEndChild(note)
names, printer = Names(), xml.XMLPrinter(None, True)
document.Accept(names)
assert names.found == ["shelf", "book", "map", "note"]
del document, shelf
note.Accept(printer)
assert printer.CStr() == '<note i="3" b="true" d="0.5" s="x"/>'
