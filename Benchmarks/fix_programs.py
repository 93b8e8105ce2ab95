"""Generates programs with retain cycles, which print from every object that a reference reaches."""

import random
import textwrap
from dataclasses import dataclass, field, replace
from enum import Enum, auto

from fix_references import REFERENCE_KINDS, ReferenceKind
from swift_programs import Program, Runtime

RUNTIME: Runtime = Runtime(
    source="""@MainActor class UIViewController {
    func viewDidLoad() {}
    func viewDidDisappear(_ animated: Bool) {}
}
@MainActor final class DispatchQueue {
    static let main = DispatchQueue()
    private var blocks: [@MainActor () -> Void] = []
    func async(execute block: @escaping @MainActor () -> Void) { blocks.append(block) }
    func drain() { while !blocks.isEmpty { blocks.removeFirst()() } }
}
@MainActor func visit<Screen: UIViewController>(_ create: () -> Screen, _ tap: (Screen) -> Void) {
    var screen: Screen? = create()
    screen!.viewDidLoad()
    for _ in 1...2 {
        tap(screen!)
        DispatchQueue.main.drain()
    }
    screen!.viewDidDisappear(true)
    screen = nil
    DispatchQueue.main.drain()
}
""",
    entry_point="MainActor.assumeIsolated { visit({ SCREEN() }, { $0.tapSave() }) }",
)


class Storage(Enum):
    """What owns an object, apart from the reference in its cycle."""

    SCREEN = auto()
    CONSTANT = auto()  # A `let` property of the screen.
    VARIABLE = auto()  # An optional property of the screen.
    CLEARED = auto()  # An optional property of the screen, which a tap sets to nil.
    LOCAL = auto()  # Nothing, once `viewDidLoad` returns.
    TEMPORARY = auto()  # Nothing.


STORAGE_WEIGHTS: dict[Storage, int] = {
    Storage.CONSTANT: 9,
    Storage.VARIABLE: 2,
    Storage.CLEARED: 1,
    Storage.LOCAL: 5,
    Storage.TEMPORARY: 3,
}


class Site(Enum):
    """The method that assigns a reference."""

    VIEW_DID_LOAD = auto()
    OWNER_METHOD = auto()
    OWNER_INITIALIZER = auto()
    TARGET_METHOD = auto()


@dataclass
class Node:
    """A class and its instance, which `expression` denotes in the screen's methods."""

    class_name: str
    storage: Storage
    expression: str
    supertypes: list[str] = field(default_factory=list)
    properties: list[str] = field(default_factory=list)
    methods: list[str] = field(default_factory=list)

    def format_member(self, member: str) -> str:
        return (
            member if self.storage is Storage.SCREEN else f"{self.expression}.{member}"
        )

    def format_class(self) -> str:
        attribute = "" if self.storage is Storage.SCREEN else "@MainActor\n"
        inheritance = f": {', '.join(self.supertypes)}" if self.supertypes else ""
        properties = "\n".join(["var count = 0", *self.properties])
        members = "\n\n".join([properties, *self.methods, "deinit { freed += 1 }"])
        return format_block(
            f"{attribute}final class {self.class_name}{inheritance}", members
        )


@dataclass(frozen=True)
class Reference:
    identifier: str
    kind: ReferenceKind
    site: Site
    owner: Node
    target: Node
    is_weak: bool

    def expand_template(self, template: str, target: str = "") -> str:
        for placeholder, replacement in {
            "PROPERTY": f"link{self.identifier}",
            "HANDLER": f"handle{self.identifier}",
            "HELPER": f"Delegate{self.identifier}",
            "CLASS": self.target.class_name,
            "TARGET": target,
        }.items():
            template = template.replace(placeholder, replacement)
        return template

    def format_assignment(self, target: str) -> str:
        weak = self.kind.weak_assignment if self.is_weak else ""
        return self.expand_template(weak or self.kind.assignment, target)

    def format_handler_signature(self) -> str:
        return f"func handle{self.identifier}()" + (
            " -> Int" if self.kind.returns_value else ""
        )

    def format_handler(self, class_name: str, *statements: str) -> str:
        return format_block(
            self.format_handler_signature(),
            "count += 1",
            f'print("{class_name}.handle{self.identifier}", count)',
            *statements,
            *(["return count"] if self.kind.returns_value else []),
        )


def format_block(header: str, *statements: str) -> str:
    body = textwrap.indent("\n".join(statements), "    ")
    return f"{header} {{\n{body}\n}}" if body else f"{header} {{}}"


class ProgramBuilder:
    """Builds the program of `seed`, with the reference at `weak_index` weakened.

    No random choice depends on `weak_index`, so a variant differs from its program only in that reference.
    """

    def __init__(self, seed: int, weak_index: int | None = None) -> None:
        self.seed = seed
        self.weak_index = weak_index
        self.random = random.Random(seed)
        self.screen = Node(
            f"Screen{seed}", Storage.SCREEN, "self", ["UIViewController"]
        )
        self.nodes = [self.screen]
        self.references: list[Reference] = []
        self.helper_types: list[str] = []
        self.object_count = 1
        self.load_statements: list[str] = []
        self.tap_prologue: list[str] = []
        self.tap_statements: list[str] = []
        self.disappear_statements: list[str] = []
        for _ in range(2 if self.random.random() < 0.1 else 1):
            self.add_cycle()

    def add_node(self, storage: Storage) -> Node:
        identifier = f"{self.seed}x{len(self.nodes)}"
        node = Node(f"Part{identifier}", storage, f"part{identifier}")
        self.nodes.append(node)
        self.object_count += 1
        creation = f"let {node.expression} = {node.class_name}()"
        if storage is Storage.CONSTANT:
            self.screen.properties.append(creation)
        elif storage is not Storage.TEMPORARY:
            self.load_statements.append(creation)
        if storage in (Storage.VARIABLE, Storage.CLEARED):
            self.screen.properties.append(
                f"var current{identifier}: {node.class_name}?"
            )
            self.load_statements.append(f"current{identifier} = {node.expression}")
        if storage is Storage.CLEARED:
            self.tap_prologue.append(f"current{identifier} = nil")
        return node

    def add_cycle(self) -> None:
        nodes = [
            self.screen
            if self.random.random() < 0.7
            else self.add_node(Storage.CONSTANT)
        ]
        [other_count] = self.random.choices([0, 1, 2, 3], [2, 11, 5, 2])
        storages = self.random.choices(
            list(STORAGE_WEIGHTS), list(STORAGE_WEIGHTS.values()), k=other_count
        )
        nodes += [self.add_node(storage) for storage in storages]
        references = [
            self.add_reference(owner, target)
            for owner, target in zip(nodes, nodes[1:] + nodes[:1])
        ]
        # In reverse, because the expression of a temporary contains that of its target.
        for reference in reversed(references):
            self.add_assignment(reference)
        for reference, successor in zip(references, references[1:] + references[:1]):
            # The screen has no property for such a target, so the handler uses the target's own reference.
            forwards = reference.target.storage not in (
                Storage.SCREEN,
                Storage.CONSTANT,
            )
            calls = [f"send{successor.identifier}()"] if forwards else []
            reference.target.methods.append(
                reference.format_handler(reference.target.class_name, *calls)
            )
            if reference.owner.storage in (Storage.SCREEN, Storage.CONSTANT):
                self.add_use(reference.owner, reference)
            if self.random.random() < 0.25:
                self.add_second_instance(reference)

    def add_reference(self, owner: Node, target: Node) -> Reference:
        kinds = [
            kind
            for kind in REFERENCE_KINDS
            if (kind.is_closure or owner is not target)
            and not (kind.requires_self and owner.storage is Storage.TEMPORARY)
        ]
        [kind] = self.random.choices(kinds, [kind.weight for kind in kinds])
        if owner.storage is Storage.TEMPORARY:
            site = Site.OWNER_INITIALIZER
        elif target is self.screen and (
            kind.requires_self or self.random.random() < 0.7
        ):
            site = Site.VIEW_DID_LOAD
        elif kind.requires_self:
            site = Site.TARGET_METHOD
        elif kind.is_closure and target.storage in (
            Storage.CONSTANT,
            Storage.TEMPORARY,
        ):
            # A closure in `viewDidLoad` could not capture such a target by its name.
            site = self.random.choice([Site.OWNER_METHOD, Site.TARGET_METHOD])
        else:
            site = self.random.choice(
                [
                    Site.VIEW_DID_LOAD,
                    Site.VIEW_DID_LOAD,
                    Site.OWNER_METHOD,
                    Site.TARGET_METHOD,
                ]
            )
        index = len(self.references)
        reference = Reference(
            f"{self.seed}x{index}", kind, site, owner, target, index == self.weak_index
        )
        self.references.append(reference)
        weak_declaration = kind.weak_declaration if reference.is_weak else ""
        owner.properties.append(
            reference.expand_template(weak_declaration or kind.declaration)
        )
        owner.methods.append(
            format_block(
                f"func send{reference.identifier}()",
                reference.expand_template(kind.use),
            )
        )
        if kind.helper_types:
            self.helper_types.append(reference.expand_template(kind.helper_types))
        if kind.is_protocol_typed:
            protocol = reference.expand_template("HELPER")
            target.supertypes.append(protocol)
            header = f"@MainActor\nprotocol {protocol}{kind.protocol_inheritance}"
            self.helper_types.append(
                format_block(header, reference.format_handler_signature())
            )
        return reference

    def add_assignment(self, reference: Reference) -> None:
        owner, target = reference.owner, reference.target
        if reference.site is Site.OWNER_INITIALIZER:
            header = f"init(target: {target.class_name})"
            owner.methods.insert(
                0, format_block(header, reference.format_assignment("target"))
            )
            owner.expression = f"{owner.class_name}(target: {target.expression})"
            return
        if reference.site is Site.OWNER_METHOD:
            type_name = reference.expand_template(
                "HELPER" if reference.kind.is_protocol_typed else "CLASS"
            )
            header = f"func connect{reference.identifier}(_ target: {type_name})"
            owner.methods.append(
                format_block(header, reference.format_assignment("target"))
            )
        elif reference.site is Site.TARGET_METHOD:
            header = f"func observe{reference.identifier}(_ source: {owner.class_name})"
            target.methods.append(
                format_block(header, "source." + reference.format_assignment("self"))
            )
        self.load_statements.append(
            self.format_connection(reference, reference.site, owner, target)
        )

    @staticmethod
    def format_connection(
        reference: Reference, site: Site, owner: Node, target: Node
    ) -> str:
        """Return the statement of the screen that makes `owner` refer to `target`."""
        if site is Site.OWNER_METHOD:
            return owner.format_member(
                f"connect{reference.identifier}({target.expression})"
            )
        if site is Site.TARGET_METHOD:
            return target.format_member(
                f"observe{reference.identifier}({owner.expression})"
            )
        return owner.format_member(reference.format_assignment(target.expression))

    def add_use(self, owner: Node, reference: Reference) -> None:
        call = owner.format_member(f"send{reference.identifier}()")
        [event] = self.random.choices(
            ["tap", "disappear", "both", "async"], [11, 5, 3, 1]
        )
        if event in ("tap", "both"):
            self.tap_statements.append(call)
        if event in ("disappear", "both"):
            self.disappear_statements.append(call)
        if event == "async":
            # The block runs after the navigation stack has released the screen.
            self.disappear_statements.append(
                f"DispatchQueue.main.async {{ [{owner.expression}] in {call} }}"
            )

    def add_second_instance(self, reference: Reference) -> None:
        """Instantiate the owner's class again, with a target outside the cycle, if the types allow one."""
        if reference.owner.storage in (Storage.SCREEN, Storage.TEMPORARY):
            return
        site = reference.site
        if reference.kind.is_protocol_typed:
            target = Node(f"Observer{reference.identifier}", Storage.TEMPORARY, "")
            target.supertypes.append(reference.expand_template("HELPER"))
            target.methods.append(reference.format_handler(target.class_name))
            self.helper_types.append(target.format_class())
            site = Site.VIEW_DID_LOAD if site is Site.TARGET_METHOD else site
        elif reference.target.storage is Storage.CONSTANT:
            target = Node(reference.target.class_name, Storage.TEMPORARY, "")
        else:
            return
        target.expression = f"{target.class_name}()"
        if self.random.random() < 0.3:
            self.screen.properties.append(
                f"let observer{reference.identifier} = {target.expression}"
            )
            target.expression = f"observer{reference.identifier}"
        owner = Node(
            reference.owner.class_name,
            Storage.CONSTANT,
            f"second{reference.identifier}",
        )
        self.screen.properties.append(f"let {owner.expression} = {owner.class_name}()")
        self.object_count += 2
        self.load_statements.append(
            self.format_connection(reference, site, owner, target)
        )
        self.add_use(owner, reference)

    def build_program(self) -> Program:
        lifecycle = [
            format_block(
                "override func viewDidLoad()",
                "super.viewDidLoad()",
                *self.load_statements,
            ),
            format_block(
                "@IBAction func tapSave()", *self.tap_prologue, *self.tap_statements
            ),
            format_block(
                "override func viewDidDisappear(_ animated: Bool)",
                "super.viewDidDisappear(animated)",
                *self.disappear_statements,
            ),
        ]
        screen = replace(self.screen, methods=lifecycle + self.screen.methods)
        classes = [node.format_class() for node in [*self.nodes[1:], screen]]
        source = "\n\n".join(["import UIKit", *self.helper_types, *classes]) + "\n"
        return Program(screen.class_name, source, self.object_count)


@dataclass(frozen=True)
class Variant:
    """A program in which one reference, of the kind `kind_name`, is weak."""

    kind_name: str
    program: Program


def generate_program(seed: int) -> Program:
    return ProgramBuilder(seed).build_program()


def generate_variants(seed: int) -> list[Variant]:
    """Return a variant for each reference with a weak form. Those that close a cycle, the likeliest fixes, come first."""
    references = ProgramBuilder(seed).references
    return [
        Variant(reference.kind.name, ProgramBuilder(seed, index).build_program())
        for index, reference in reversed(list(enumerate(references)))
        if reference.kind.weak_declaration or reference.kind.weak_assignment
    ]
