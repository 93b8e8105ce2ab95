"""Compares flowcheck's retain cycles with the leaks of generated programs that count their deinits."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, field

from generated_app import check_programs
from swift_programs import Program, Runtime, run_programs

RUNTIME: Runtime = Runtime(
    source="""class UIViewController {
    func viewDidLoad() {}
    func viewDidDisappear(_ animated: Bool) {}
}
func visit(_ screen: UIViewController) {
    screen.viewDidLoad()
    screen.viewDidDisappear(true)
}
""",
    entry_point="visit(SCREEN())",
)


@dataclass(frozen=True)
class Link:
    """One way for `self` to refer to `other`, a TARGET. OWNER is the class of `self`.

    NAME and HELPER, a property and a type, are new for each use.
    """

    members: str
    assignment: str
    removal: str = "NAME = nil"
    types: str = ""


CLOSURE: str = "var NAME: (() -> Void)?"
WRAPPER: str = """@propertyWrapper struct HELPER<Value: AnyObject> {
    %s var stored: Value?
    init() {}
    var wrappedValue: Value? { get { stored } set { stored = newValue } }
}"""
BOX: str = "struct HELPER { %s var content: TARGET? }"

# Running a program decides which links are strong. The two lists only keep the share of leaks near a half.
RETAINING_LINKS: list[Link] = [
    Link("var NAME: TARGET?", "NAME = other"),
    Link("var NAME: AnyObject?", "NAME = other"),
    Link("var NAME: [TARGET] = []", "NAME.append(other)", "NAME.removeAll()"),
    Link("var NAME = [TARGET]()", "NAME += [other]", "NAME.removeAll { $0 === other }"),
    Link("var NAME: [TARGET] = []", "NAME.insert(other, at: 0)", "_ = NAME.popLast()"),
    Link("var NAME: [String: TARGET] = [:]", 'NAME["a"] = other', 'NAME["a"] = nil'),
    Link("var NAME: [String: TARGET] = [:]", 'NAME["a"] = other', 'NAME["b"] = nil'),
    Link(
        "var NAME: [Int: [TARGET]] = [:]",
        "NAME[1, default: []].append(other)",
        "NAME.removeValue(forKey: 1)",
    ),
    Link("var NAME: (Int, TARGET)?", "NAME = (1, other)"),
    Link("var NAME: HELPER?", "NAME = HELPER(content: other)", types=BOX % ""),
    Link("var NAME = HELPER()", "NAME.content = other", "NAME.content = nil", BOX % ""),
    Link(
        "var NAME = HELPER.idle",
        "NAME = .busy(other)",
        "NAME = .idle",
        "enum HELPER { case idle, busy(TARGET) }",
    ),
    Link("@HELPER var NAME: TARGET?", "NAME = other", types=WRAPPER % ""),
    Link(
        "private var NAMEStored: TARGET?\n"
        "    var NAME: TARGET? { get { NAMEStored } set { NAMEStored = newValue } }",
        "NAME = other",
    ),
    Link(CLOSURE, "NAME = { other.ping() }"),
    Link(CLOSURE, "NAME = { [other] in other.ping() }"),
    Link(CLOSURE, "NAME = { [weak self, kept = other] in self?.ping(); kept.ping() }"),
    Link(CLOSURE, "NAME = other.ping"),
    Link(CLOSURE, "NAME = { run { [weak other] in other?.ping() } }"),
    Link(CLOSURE, "func local() { other.ping() }; NAME = local"),
    Link(CLOSURE, "func local() { other.ping() }; NAME = { local() }"),
    Link(CLOSURE, "let inner = { other.ping() }; NAME = { inner() }"),
    Link(CLOSURE, "var slot: TARGET?; NAME = { slot?.ping() }; slot = other"),
    Link(
        CLOSURE,
        "run { [weak other] in guard let other else { return }; self.NAME = { other.ping() } }",
    ),
    Link("var NAME: [() -> Void] = []", "NAME.append { other.ping() }", "NAME = []"),
]
OTHER_LINKS: list[Link] = [
    Link("weak var NAME: TARGET?", "NAME = other"),
    Link("unowned var NAME: TARGET?", "NAME = other"),
    Link("var NAME: HELPER?", "NAME = HELPER(content: other)", types=BOX % "weak"),
    Link(
        "var NAME: [HELPER] = []",
        "NAME.append(.init(content: other))",
        "NAME = []",
        BOX % "weak",
    ),
    Link("@HELPER var NAME: TARGET?", "NAME = other", types=WRAPPER % "weak"),
    Link(CLOSURE, "NAME = { [weak other] in other?.ping() }"),
    Link(CLOSURE, "NAME = { [unowned other] in other.ping() }"),
    Link(CLOSURE, "NAME = { [weak other] in run { other?.ping() } }"),
    Link(CLOSURE, "NAME = { [count = other.count] in _ = count }"),
    Link(CLOSURE, "NAME = { let other = 1; _ = other }"),
    Link(CLOSURE, "weak var slot = other; NAME = { slot?.ping() }"),
    Link(CLOSURE, "var slot: TARGET? = other; NAME = { slot?.ping() }; slot = nil"),
    Link(CLOSURE, "func local() { print(1) }; NAME = local"),
    Link(CLOSURE, "func local() { ping() }; NAME = local"),
    Link(
        CLOSURE,
        "func local() { ping() }; NAME = { [weak self] in self?.ping(); local() }",
    ),
    Link(CLOSURE, "NAME = ping"),
    Link(CLOSURE, "NAME = { [self] in ping() }"),
    Link(CLOSURE, "NAME = { [weak self] in guard let self else { return }; ping() }"),
    Link(CLOSURE, "NAME = { _ = OWNER.self }"),
    Link(CLOSURE, "run { other.ping(); self.ping() }"),
    Link("lazy var NAME: (() -> Void)? = { self.ping() }", "NAME?()"),
    Link("lazy var NAME: (() -> Void)? = { self.ping() }", "other.ping()"),
    Link("lazy var NAME: (() -> Void)? = { [unowned self] in self.ping() }", "NAME?()"),
    Link("lazy var NAME: Int? = { self.count }()", "_ = NAME"),
    Link(
        "lazy var NAME: HELPER? = HELPER(owner: self)",
        "_ = NAME",
        types="struct HELPER { let owner: OWNER }",
    ),
    Link(
        "lazy var NAME: HELPER? = HELPER(owner: self)",
        "_ = NAME",
        types="struct HELPER { unowned let owner: OWNER }",
    ),
]


@dataclass
class Node:
    type: str
    path: str
    members: list[str] = field(default_factory=list)
    deinit: list[str] = field(default_factory=list)


def generate_program(seed: int) -> Program:
    """Return a screen that owns a few objects, linked in a cycle and across it. Some links are cleared, early or late."""
    generator = random.Random(seed)
    screen = Node(f"Screen{seed}", "self")
    parts = [
        Node(f"Part{seed}x{n}", f"part{n}") for n in range(generator.randint(1, 4))
    ]
    cycle = generator.sample(parts, len(parts)) + (
        [screen] if generator.random() < 0.4 else []
    )
    pairs = list(zip(cycle, cycle[1:] + cycle[:1]))
    pairs += [
        (generator.choice(cycle), generator.choice(cycle))
        for _ in range(generator.randint(0, 1))
    ]
    types: list[str] = []
    load: list[str] = []
    disappear: list[str] = []
    for number, (owner, target) in enumerate(pairs):
        link = generator.choice(
            RETAINING_LINKS if generator.random() < 0.65 else OTHER_LINKS
        )
        name = f"link{seed}x{number}"
        substitutions = {
            "NAME": name,
            "TARGET": target.type,
            "OWNER": owner.type,
            "HELPER": f"Helper{seed}x{number}",
        }
        texts = [link.members, link.assignment, link.removal, link.types]
        for placeholder, replacement in substitutions.items():
            texts = [text.replace(placeholder, replacement) for text in texts]
        members, assignment, removal, declared = texts
        types.append(declared)
        owner.members += [
            members,
            f"func tie{name}(_ other: {target.type}) {{ {assignment} }}",
        ]
        load.append(f"{owner.path}.tie{name}({target.path})")
        when = generator.choices([None, load, disappear, owner.deinit], [14, 2, 3, 1])[
            0
        ]
        if when is owner.deinit:
            owner.deinit += [] if "other" in removal else [removal]
        elif when is not None:
            owner.members.append(
                f"func cut{name}(_ other: {target.type}) {{ {removal} }}"
            )
            when.append(f"{owner.path}.cut{name}({target.path})")
    screen.members += [f"let {part.path} = {part.type}()" for part in parts]
    screen.members.append(f"override func viewDidLoad() {{ {'; '.join(load)} }}")
    screen.members.append(
        f"override func viewDidDisappear(_ animated: Bool) {{ {'; '.join(disappear)} }}"
    )
    for node in [screen, *parts]:
        common_members = ["var count = 0", "func ping() { count += 1 }"]
        deinit = f"deinit {{ {'; '.join([*node.deinit, 'freed += 1'])} }}"
        body = "".join(
            f"    {line}\n" for line in [*common_members, *node.members, deinit]
        )
        types.append(
            f"final class {node.type}{': UIViewController' if node is screen else ''} {{\n{body}}}"
        )
    return Program(screen.type, "\n".join(filter(None, types)) + "\n", len(parts) + 1)


@dataclass(frozen=True)
class Comparison:
    program: Program
    leaks: bool
    verdict: str
    """`certain`, `possible` or `none`, or the description of a failure."""

    @property
    def agrees(self) -> bool:
        return self.verdict == ("certain" if self.leaks else "none")


def compare_batch(flowcheck: str, seeds: Sequence[int]) -> list[Comparison]:
    programs = [generate_program(seed) for seed in seeds]
    executions = run_programs(programs, RUNTIME)
    checks = check_programs(flowcheck, programs)
    comparisons = []
    for program in programs:
        execution, check = executions[program.screen], checks[program.screen]
        confidences = {finding["confidence"] for finding in check.cycles}
        verdict = next((c for c in ("certain", "possible") if c in confidences), "none")
        failure = execution.failure or check.failure
        comparisons.append(Comparison(program, execution.leaks, failure or verdict))
    return comparisons


def report_comparisons(comparisons: list[Comparison]) -> bool:
    """Print each disagreement and the totals. Return whether all of `comparisons` agree."""
    disagreements = [item for item in comparisons if not item.agrees]
    for item in disagreements:
        behavior = "Leaks" if item.leaks else "Does not leak"
        print(f"// {behavior}, but flowcheck's cycle is: {item.verdict}")
        print(item.program.source)
    print(
        f"{len(comparisons) - len(disagreements)} of {len(comparisons)} programs agree; "
        f"{sum(item.leaks for item in comparisons)} of them leak in Swift."
    )
    return not disagreements
