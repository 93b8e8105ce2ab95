import AppSource

/// Evaluates `#available`. A device has one version of iOS, which is at least the deployment target.
struct Availability {
  unowned(unsafe) let run: Evaluation

  private static let defaultDeploymentTarget: OSVersion = OSVersion(13)

  func test(_ version: OSVersion, isNegated: Bool) -> Formula { isNegated ? !isAtLeast(version) : isAtLeast(version) }

  /// Each version that the app tests has a variable, and implies those of the lower ones.
  private func isAtLeast(_ version: OSVersion) -> Formula {
    guard version > run.program.index.product.deploymentTarget ?? Self.defaultDeploymentTarget else { return .always }
    if !run.program.testedVersions.contains(version) {
      run.program.testedVersions = (run.program.testedVersions + [version]).sorted()
    }
    let variables = run.program.testedVersions.map { tested in
      (version: tested, formula: Logic(run: run).constant(UInt64(tested.major << 16 | tested.minor).mixed(with: 17)))
    }
    if variables.contains(where: { $0.version >= version && $0.formula.isAlways }) { return .always }
    return variables.filter { $0.version <= version }.reduce(.always) { $0.and($1.formula) }
  }
}
