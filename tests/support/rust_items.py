"""Reads the public items of a generated Rust file into facts that two generators can share.

A fact is a key such as ("field", "point.x") with a normalised text, such as "pub c_int".
"""

import ast
import re
from ctypes import c_float

TOKEN = re.compile(
    r"""//[^\n]*|([bcr]?"(?:[^"\\]|\\.)*"|\d[\w.]*(?:(?<=e)[-+]\w+)?|\w+|::|->|\.\.\.|\S)""",
    re.DOTALL,
)
CLOSERS = {"(": ")", "[": "]", "{": "}"}
SUFFIX = re.compile(r"(?<=\d)_?(usize|[iuf](8|16|32|64))$")


class Group(list):
    """The tokens between brackets."""

    def __init__(self, opener):
        self.opener = opener


def parse(text):
    stack = [Group("{")]
    for token in filter(None, TOKEN.findall(text)):
        if token in CLOSERS:
            stack[-1].append(Group(token))
            stack.append(stack[-1][-1])
        elif token in CLOSERS.values():
            stack.pop()
        else:
            stack[-1].append(token)
    return stack[0]


def is_group(token, opener):
    return isinstance(token, Group) and token.opener == opener


def spell(tokens):
    """Without what changes no type: the standard library's paths, last commas, parameters' names."""
    words = []
    for token in tokens:
        if isinstance(token, Group):
            words.append(token.opener + spell(token) + CLOSERS[token.opener])
        else:
            words.append(SUFFIX.sub("", token) if token[0].isdigit() else token)
    text = " ".join(words)
    text = re.sub(r":: (?:std|core) (?::: \w+ )*:: |\bself :: ", "", text)
    return re.sub(r"\b\w+ : | ,(?= >|$)|'static ", "", text)


def value_of(tokens):
    text = spell(tokens)
    if text.startswith('b"'):
        return repr(ast.literal_eval(text))
    number = text.replace(" ", "")
    return repr(float(number)) if re.fullmatch(r"-?\d+[.e][-+e\d]*", number) else text


def split(tokens, separator):
    """At each separator outside angle brackets."""
    parts, depth = [[]], 0
    for token in tokens:
        depth += (token == "<") - (token == ">")
        if token == separator and depth == 0:
            parts.append([])
        else:
            parts[-1].append(token)
    return [part for part in parts if part]


def take_attributes(tokens):
    attributes = []
    while tokens and tokens[0] == "#":
        attributes.append(tokens[1])
        tokens = tokens[2:]
    return attributes, tokens


def items_in(tokens):
    start, has_value = 0, False
    for at, token in enumerate(tokens):
        has_value |= token == "=" and "struct" not in tokens[start:at]
        if token == ";" or (is_group(token, "{") and not has_value):
            yield take_attributes(tokens[start : at + (token != ";")])
            start, has_value = at + 1, False


def read_type(facts, keyword, name, body, attributes):
    facts["type", name] = keyword
    for attribute in attributes:
        if attribute[0] == "derive":
            facts.update({("trait", f"{name}: {spell(it)}"): "" for it in split(attribute[1], ",")})
        elif attribute[0] in ("non_exhaustive", "must_use", "repr" * (keyword == "enum")):
            facts["attribute", f"{name} {attribute[0]}"] = spell(attribute)
    for index, member in enumerate(split(body, ",")):
        member = take_attributes(member)[1]
        if keyword == "enum":
            facts["const", f"{name}::{member[0]}"] = spell(member[2:])
        elif body.opener == "(":
            facts["field", f"{name}.{index}"] = spell(member)
        elif member[0] == "pub":
            facts["field", f"{name}.{member[member.index(':') - 1]}"] = spell(member)


def read_item(facts, attributes, item, scope, abi):
    if item[:2] == ["impl", "<"]:  # a generic's traits and methods go by its name alone
        item = ["impl", *item[item.index(">") + 1 :]]
        item = [*item[: len(item) - item[::-1].index("<") - 1], item[-1]] if "<" in item else item
    if "impl" in item[:1] and "for" in item:
        at = item.index("for")
        facts["trait", f"{scope}{item[at + 1]}: {spell(item[1:at]).split(' <')[0]}"] = ""
    elif "impl" in item[:1]:
        read_items(facts, item[-1], f"{scope}{spell(item[1:-1])}::")
    elif "extern" in item[:2] and is_group(item[-1], "{"):
        read_items(facts, item[-1], scope, abi=item[-2])
    if item[0] != "pub" or (item[1] == "use" and "as" not in item):
        return
    is_function = "fn" in item[:6] and item[1] not in ("type", "static") and ":" not in item[:4]
    keyword, name, *rest = item[item.index("fn") :] if is_function else item[1:]
    if keyword in ("struct", "union", "enum"):
        read_type(facts, keyword, scope + name, rest[-1], attributes)
    elif keyword == "mod":
        read_items(facts, rest[0], f"{scope}{name}::")
    elif keyword == "type":
        facts["type", scope + name] = spell(rest[rest.index("=") + 1 :])
    elif keyword == "use" and "as" in rest:
        facts["type", scope + rest[-1]] = spell(item[2:-2])
    elif keyword == "const":
        at = rest.index("=")
        facts["const", scope + name] = f"{spell(rest[1:at])} = {value_of(rest[at + 1 :])}"
    elif keyword in ("static", "fn"):
        is_mutable = name == "mut"
        name = rest.pop(0) if is_mutable else name
        symbol = next((it[2] for it in attributes if it[0] == "link_name"), f'"{name}"')
        signature = spell([it for it in rest if not is_group(it, "{")])
        link = symbol.replace("\\u{1}", "")
        facts[keyword, scope + name] = f"{abi} {link} {'mut' * is_mutable}{signature}"


def read_items(facts, tokens, scope="", abi=""):
    for attributes, item in items_in(tokens):
        if item:
            read_item(facts, attributes, item, scope, abi)


def facts_of(text):
    facts = {}
    read_items(facts, parse(text))
    return facts


def is_corrected_value(theirs, ours):
    """Whether the values differ only in C's type for the number, or in a newtype's inner one."""
    if re.sub(r"\(\w+ (\(\d+\))\)", r"\1", ours) == theirs:
        return True
    wrong, right = (
        ast.literal_eval(text.split("=")[1].replace(" ", "")) for text in (theirs, ours)
    )
    if isinstance(wrong, float):
        return c_float(wrong).value == right
    return wrong < 0 and right in (wrong + 2**32, wrong + 2**64)
