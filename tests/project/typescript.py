"""Enough of TypeScript's types to check JSON against the page's declarations. Anything else in them is an error."""

import re
from typing import NamedTuple

_COMMENT = re.compile(r"/\*.*?\*/|//[^\n]*", re.DOTALL)
_TOKEN = re.compile(r'"[^"]*"|\w+|\S')
_SCALARS = {"string": (str,), "number": (int, float), "boolean": (bool,), "null": (type(None),)}


class Type(NamedTuple):
    kind: str
    of: object


class Field(NamedTuple):
    """`label` is as in `Seat.score`."""

    label: str
    optional: bool
    type: Type


class Unfit(AssertionError):
    pass


class Declarations:
    def __init__(self, text):
        self.types = {}
        self.labels = set()
        self._tokens = _TOKEN.findall(_COMMENT.sub("", text))[::-1]
        while self._tokens:
            self._expect("type")
            self._name = self._tokens.pop()
            self._expect("=")
            self.types[self._name] = self._union()
            self._expect(";")

    def _take(self, token):
        return self._tokens[-1] == token and self._tokens.pop()

    def _expect(self, token):
        assert self._take(token), f"expected {token} before {self._tokens[:-6:-1]}"

    def _separated(self, separator, read):
        items = [read()]
        while self._take(separator):
            items.append(read())
        return items

    def _union(self):
        self._take("|")
        return Type("union", self._separated("|", lambda: Type("all", self._separated("&", self._suffixed))))

    def _suffixed(self):
        found = self._simple()
        while self._take("["):
            self._expect("]")
            found = Type("array", found)
        return found

    def _simple(self):
        token = self._tokens.pop()
        if token == "(":
            found = self._union()
            self._expect(")")
            return found
        if token == "{":
            return Type("object", dict(self._until("}", ";", self._field)))
        if token == "[":
            return Type("tuple", self._until("]", ",", self._item))
        if token == "Record":
            self._expect("<")
            return Type("record", self._until(">", ",", self._union)[1])
        if token == "Pick":
            self._expect("<")
            name = self._tokens.pop()
            self._expect(",")
            keys = self._separated("|", lambda: self._tokens.pop().strip('"'))
            self._expect(">")
            return Type("pick", (name, keys))
        return Type("literal", token.strip('"')) if token.startswith('"') else Type("name", token)

    def _until(self, end, separator, read):
        items = []
        while not self._take(end):
            items.append(read())
            self._take(separator)
        return items

    def _item(self):
        if self._tokens[-2] == ":":
            del self._tokens[-2:]
        return self._union()

    def _field(self):
        key, optional = self._tokens.pop(), bool(self._take("?"))
        self._expect(":")
        self.labels.add(label := f"{self._name}.{key}")
        return key, Field(label, optional, self._union())

    def _fields_of(self, name):
        """Those of a type that is declared as one object."""
        (only,) = self.types[name].of
        (declared,) = only.of
        return declared.of

    def check(self, value, name):
        """Raise Unfit, or return the labels of the fields that held something."""
        self._tokens = [";", *_TOKEN.findall(name)[::-1]]
        return self._fit(value, self._union(), name)

    def _fit(self, value, type_, where):
        match type_.kind, value:
            case "name", _ if type_.of not in _SCALARS:
                return self._fit(value, self.types[type_.of], where)
            case "name", _ if type(value) in _SCALARS[type_.of]:
                return set()
            case "literal", _ if value == type_.of:
                return set()
            case "union", _:
                return self._fit_any(value, type_.of, where)
            case "all", _:
                return self._fit_each((value, part, where) for part in type_.of)
            case "array", list():
                return self._fit_each((item, type_.of, f"{where}[]") for item in value)
            case "tuple", list() if len(value) == len(type_.of):
                return self._fit_each((item, type_.of[n], f"{where}[{n}]") for n, item in enumerate(value))
            case "record", dict():
                return self._fit_each((item, type_.of, f"{where}.{key}") for key, item in value.items())
            case "object", dict():
                return self._fit_fields(value, type_.of, where)
            case "pick", dict():
                name, keys = type_.of
                return self._fit_fields(value, {key: self._fields_of(name)[key] for key in keys}, where)
        expected = type_.of if type_.kind in ("name", "literal") else type_.kind
        raise Unfit(f"{where} is {value!r:.60}, and not {expected}")

    def _fit_each(self, cases):
        return set().union(*(self._fit(*case) for case in cases))

    def _fit_any(self, value, choices, where):
        faults = []
        for choice in choices:
            try:
                return self._fit(value, choice, where)
            except Unfit as unfit:
                faults.append(str(unfit))
        raise Unfit("; ".join(faults))

    def _fit_fields(self, value, fields, where):
        filled = set()
        for key, field in fields.items():
            if key in value:
                filled |= self._fit(value[key], field.type, f"{where}.{key}")
            elif not field.optional:
                raise Unfit(f"{where} has no {key}")
            if value.get(key) not in (None, [], {}):
                filled.add(field.label)
        return filled
