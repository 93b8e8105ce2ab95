import AppSource

/// Runs one product's code from its launch, through every move, and keeps what that shows.
package struct Analysis: Sendable {
  package var model: AppModel
  package var incidents: [Incident]

  /// Follows calls by recursion, so it needs a thread with a deep stack. Shared code that nothing here leads to is
  /// left out if the `earlier` products have run it.
  package init(
    _ product: Product, frameworks: Frameworks, after earlier: [AppModel] = [], allProducts: [Product] = [],
    progress: (String) -> Void = { _ in }
  ) {
    let program = Program(product, frameworks: frameworks)
    let coverage = Coverage(program)
    let explorer = Explorer(program, coverage: coverage)
    explorer.launch()
    explorer.explore { progress("exploring \(product.name): \($0) states") }

    Listeners(explorer: explorer).explore()
    let (unopened, absences) = (Unopened(explorer: explorer), Absences(explorer: explorer))
    let types = unopened.screenTypes()
    absences.reportNeverOpened(types.filter { !explorer.recorder.isReached($0) })
    absences.reportLastingCycles()
    program.models.flatMap { $0.conclusions() }.forEach(explorer.judge.add)
    progress("exploring \(product.name): screens that nothing is known to open")
    let tried = Set(earlier.flatMap(\.screens).map(\.place.span) + earlier.flatMap(\.sites).map(\.span))
    unopened.exploreScreens(types.filter { $0.declaration.map { !tried.contains($0.place.span) } ?? true })
    unopened.exploreMethods(of: coverage.sites.filter { !tried.contains($0.place.span) })
    absences.reportTraps()
    StuckGuards(explorer: explorer).report()

    var weakening = WeakeningAnalysis(explorer, otherProducts: allProducts)
    incidents = weakening.annotate(explorer.judge.results(coverage: coverage))
    model = explorer.recorder.model
    (model.sites, model.assumptions) = (UnmodeledLibraries(program, coverage: coverage).sites, coverage.limits)
    withExtendedLifetime((program, explorer)) {}
  }
}
