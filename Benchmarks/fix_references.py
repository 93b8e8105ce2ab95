"""The kinds of strong reference in the programs that test `--fix`, each with its weak form.

The templates have these placeholders:

- PROPERTY: the name of the property that stores the reference.
- TARGET and CLASS: an expression for the referenced object, and its class.
- HANDLER: the method of the target that a use of the reference calls.
- HELPER: a prefix for the names of the types that the reference declares.
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class ReferenceKind:
    name: str
    weight: int
    declaration: str
    assignment: str
    use: str
    weak_declaration: str = ""
    weak_assignment: str = ""
    protocol_inheritance: str = ""
    """The inheritance clause of the protocol HELPER, which is declared if `is_protocol_typed`."""
    helper_types: str = ""
    is_protocol_typed: bool = False
    returns_value: bool = False
    requires_self: bool = False
    """Whether TARGET must be `self`."""

    @property
    def is_closure(self) -> bool:
        return "->" in self.declaration


def make_property(name: str, weight: int, type_name: str, use: str) -> ReferenceKind:
    return ReferenceKind(
        name,
        weight,
        f"var PROPERTY: {type_name}",
        "PROPERTY = TARGET",
        use,
        weak_declaration=f"weak var PROPERTY: {type_name}",
        protocol_inheritance=": AnyObject",
        is_protocol_typed="HELPER" in type_name,
    )


def make_closure(
    name: str,
    weight: int,
    strong: str,
    weak: str,
    signature: str = "() -> Void",
    use: str = "PROPERTY?()",
) -> ReferenceKind:
    return ReferenceKind(
        name,
        weight,
        f"var PROPERTY: ({signature})?",
        f"PROPERTY = {strong}",
        use,
        weak_assignment=f"PROPERTY = {weak}" if weak else "",
        returns_value=not signature.endswith("Void"),
        requires_self="[self]" in strong,
    )


def format_closure(header: str, *statements: str) -> str:
    body = "".join(f"    {statement}\n" for statement in statements)
    return f"{{ {header}".rstrip() + f"\n{body}}}"


def format_weak_closure(*statements: str) -> str:
    return format_closure(
        "[weak TARGET] in", "guard let TARGET else { return }", *statements
    )


CALL: str = "TARGET.HANDLER()"
WEAK_CALL: str = "{ [weak TARGET] in TARGET?.HANDLER() }"
INCREMENT: str = "TARGET.count += 2"
NESTED_CALL: str = "[1, 2].forEach { _ in TARGET.HANDLER() }"
ASYNC_CALL: str = "DispatchQueue.main.async { TARGET.HANDLER() }"
FILTER: str = "[1, 2, 3].filter { $0 <= TARGET.HANDLER() }"

REFERENCE_KINDS: list[ReferenceKind] = [
    make_property("optional property", 14, "CLASS?", "PROPERTY?.HANDLER()"),
    make_property("implicitly unwrapped property", 5, "CLASS!", "PROPERTY.HANDLER()"),
    make_property("optional delegate", 10, "HELPER?", "PROPERTY?.HANDLER()"),
    make_property(
        "existential delegate",
        3,
        "(any HELPER)?",
        "if let PROPERTY { PROPERTY.HANDLER() }",
    ),
    make_property("implicitly unwrapped delegate", 5, "HELPER!", "PROPERTY.HANDLER()"),
    make_closure("closure", 10, f"{{ {CALL} }}", WEAK_CALL),
    make_closure(
        "closure with a capture list", 3, f"{{ [TARGET] in {CALL} }}", WEAK_CALL
    ),
    make_closure(
        "closure with several statements",
        5,
        format_closure("", INCREMENT, CALL),
        format_weak_closure(INCREMENT, CALL),
    ),
    make_closure(
        "closure with a parameter",
        4,
        format_closure("amount in", "TARGET.count += amount", CALL),
        "{ [weak TARGET] amount in TARGET?.count += amount; TARGET?.HANDLER() }",
        "(Int) -> Void",
        "PROPERTY?(3)",
    ),
    make_closure(
        "closure with a shorthand argument",
        2,
        format_closure("", "TARGET.count = TARGET.count + $0", CALL),
        format_weak_closure("TARGET.count = TARGET.count + $0", CALL),
        "(Int) -> Void",
        "PROPERTY?(3)",
    ),
    make_closure("closure with [self]", 4, "{ [self] in HANDLER() }", WEAK_CALL),
    make_closure(
        "nested closure with [self]",
        4,
        format_closure(
            "[self] in", "HANDLER()", "[1, 2].forEach { count += $0 }", "HANDLER()"
        ),
        format_weak_closure(CALL, "[1, 2].forEach { self.count += $0 }", CALL),
    ),
    make_closure(
        "nested closure",
        4,
        format_closure("", NESTED_CALL),
        format_weak_closure(NESTED_CALL),
    ),
    make_closure(
        "nested escaping closure",
        3,
        format_closure("", ASYNC_CALL),
        format_weak_closure(ASYNC_CALL),
    ),
    make_closure(
        "closure that returns an integer",
        4,
        f"{{ {CALL} }}",
        "{ [weak TARGET] in TARGET?.HANDLER() ?? 0 }",
        "() -> Int",
        'print("PROPERTY", PROPERTY?() ?? -1)',
    ),
    make_closure(
        "closure that returns an optional",
        2,
        f"{{ {CALL} }}",
        WEAK_CALL,
        "() -> Int?",
        'print("PROPERTY", PROPERTY?() ?? -1)',
    ),
    make_closure(
        "closure that returns an array",
        2,
        f"{{ {FILTER} }}",
        format_closure(
            "[weak TARGET] in",
            "guard let TARGET else { return [] }",
            f"return {FILTER}",
        ),
        "() -> [Int]",
        'print("PROPERTY", PROPERTY?() ?? [-1])',
    ),
    # Neither `weak var` nor a weak capture applies to the remaining kinds.
    make_closure("bound method", 2, "TARGET.HANDLER", ""),
    ReferenceKind(
        "array",
        3,
        "var PROPERTY: [CLASS] = []",
        "PROPERTY.append(TARGET)",
        "PROPERTY.forEach { $0.HANDLER() }",
    ),
    ReferenceKind(
        "delegate that is not class-bound",
        3,
        "var PROPERTY: HELPER?",
        "PROPERTY = TARGET",
        "PROPERTY?.HANDLER()",
        is_protocol_typed=True,
    ),
    ReferenceKind(
        "generic property",
        2,
        "let PROPERTY = HELPERBox<CLASS>()",
        "PROPERTY.value = TARGET",
        "PROPERTY.value?.HANDLER()",
        helper_types="final class HELPER {}\n\nfinal class HELPERBox<HELPER> {\n    var value: HELPER?\n}",
    ),
]
