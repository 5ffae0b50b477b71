"""Matches and replaces."""

from re2_api import Ref, re2

pattern, text = re2.RE2(r"(?P<user>\w+)@(\w+)"), Ref("ann@home, bob@work")
assert (pattern.ok(), pattern.NumberOfCapturingGroups()) == (True, 2)
assert pattern.NamedCapturingGroups() == {"user": 1}
assert re2.RE2.GlobalReplace(text, pattern, r"\2:\1") == 2
assert text.value == "home:ann, work:bob"
assert re2.RE2.Replace(text, "o+", "0")
assert text.value == "h0me:ann, work:bob"
options = re2.RE2.Options()
options.set_log_errors(False)
assert re2.RE2("(", options).error_code() == re2.RE2.ErrorMissingParen
