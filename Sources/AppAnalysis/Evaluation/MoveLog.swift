import AppSource

/// What the jobs of one move have done so far.
struct MoveLog {
  struct Step {
    var verb: ModelStep.Verb
    var target: ObjectID?
    var source: ObjectID?
    var place: SourcePlace
    /// As it was before the step.
    var stage: Stage
    var style: Name?
    var fails: Bool = false
    var cause: Cause = .tap
    /// It follows a wait.
    var isLate: Bool = false
    var lifecycle: (screen: ObjectID, event: Lifecycle)?
    /// The object whose code made the call.
    var caller: ObjectID?
    /// The screens that it took off the route.
    var closed: [ObjectID] = []
  }

  /// Something that the move's outcome depended on, and that a later move could change.
  enum Read {
    case field(ObjectID, Name, Value)
    case decision(UInt64, Decisions.Decision)
  }

  /// A condition that was taken to hold.
  struct Branch {
    var tests: [Formula.Test]
    /// Those that nothing had decided before.
    var open: [Formula.Test]
    /// How many steps the move had made.
    var stepCount: Int
  }

  /// A write of something that a guard may test.
  struct FlagWrite {
    var variable: UInt64
    /// As `Shapes.summary` has it.
    var summary: UInt64
    var place: SourcePlace

    /// The same for all instances of one of the app's types. A library's object goes by the place that makes it.
    static func variable(_ name: Name, of object: Object) -> UInt64 {
      name.number.mixed(
        with: object.type.isAppsOwn || object.origin.move == 0
          ? UInt64(object.type.number) : object.origin.place.symbol.number)
    }
  }

  /// A job that ran through an `await` without stopping.
  struct PassedWait {
    var job: Job
    var state: AppState
    var choices: [Bool]
    var wait: Int
    /// How many steps the move had made.
    var stepCount: Int
    var stepsBeforeJob: Int
    var jobCount: Int
  }

  var cause: Cause = .tap
  var steps: [Step] = []
  /// Once the window has a root, whatever depends on data is first taken not to happen.
  var isCalm: Bool = false
  var incidents: [Incident] = []
  /// Changes of a container that was not in front. They count only if it still is not when the move ends.
  var hiddenChanges: [(container: ObjectID, incident: Incident)] = []
  var reads: [Read] = []
  var branches: [Branch] = []
  var writes: [FlagWrite] = []

  /// The screens that have left the window.
  var departed: [ObjectID] = []
  /// Weak references to a freed object, which the move followed all the same.
  var freedReads: [(object: ObjectID, place: SourcePlace)] = []
  /// Where the move has used an `unowned` reference to a screen that has been freed.
  var danglingRead: SourcePlace?
  /// The function in which the move last asked the window for its root.
  var rootTakenAt: SourcePlace?
  var passedWait: PassedWait?
  var jobCount: Int = 0
  var hasWaited: Bool = false
  var hasReleased: Bool = false
  /// A call that opens or selects has run, though what it asks for may have been there already.
  var hasShownSomething: Bool = false
  /// Stands for the screen that it opens, as that was before it loaded.
  var opening: (key: UInt64, under: UInt64)?
  /// Where the move took a branch on a value that was too large to keep, or was cut short.
  var lostTrack: Span? {
    didSet { if oldValue == nil { incidentsOnTrack = incidents.count } }
  }
  /// How many of the incidents came before that, and so do not rest on it.
  private(set) var incidentsOnTrack: Int = 0

  /// Code that is close to navigation has run, or was held up by a disabled control, so it might navigate in another state.
  var isNearSite: Bool = false
  /// A hash of the places at which an older object was given a strong reference, any of which may close a cycle.
  var holds: UInt64 = 0
  /// The statement that made a coordinator which the move has added to an older object's collection.
  var addedCoordinator: Symbol?

  /// How many of the replies that it waited for have navigated. With two, their order matters.
  var navigatingReplies: Int = 0
  /// The places of the waits that have ended, and of the closures that were posted.
  var waits: [Symbol] = []

  var changesSomething: Bool { !steps.isEmpty || !incidents.isEmpty }

  /// True if an earlier step and the one at hand each rest on a test of their own, and both tests are of one value.
  var joinsRelatedBranches: Bool {
    guard let last = branches.last, last.stepCount >= steps.count - 1 else { return false }
    return branches.contains { earlier in
      earlier.stepCount < last.stepCount
        && earlier.open.contains { test in
          last.open.contains { $0.family == test.family } && !last.tests.contains { $0.subject == test.subject }
        }
    }
  }
}
