import AppAnalysis
import AppSource

/// How to break a retain cycle, given which of its references can be weak.
struct CycleAdvice {
  /// The reported link first.
  private let links: [Incident.Link]
  private let location: SourcePlace

  init(_ incident: Incident) {
    let candidates = incident.kind == .cycle ? incident.links.filter { $0.reference != nil } : []
    location = incident.place
    links = candidates.filter { $0.place == incident.place } + candidates.filter { $0.place != incident.place }
  }

  var weakenings: [SourceFinding.Weakening] {
    links.compactMap { link in
      link.reference.map { reference in
        SourceFinding.Weakening(
          reference: reference, advice: getAdvice(for: reference, isReported: link.place == location),
          hazard: link.hazard.map { Self.describe($0, of: reference) })
      }
    }
  }

  /// The help of a finding without a fix-it. It never advises a weak reference that is known to break the app.
  var help: String {
    guard let link = links.first(where: { $0.place == location }), let reference = link.reference else {
      return "hand over something that holds it weakly, or undo this when the screen leaves; deinit never runs"
    }
    switch link.hazard {
    case .soleOwner, .outlivesOwner, .unownedReference:
      return "clear this reference when it is no longer needed, or give its target another owner first"
    default:
      return getAdvice(for: reference, isReported: true)
    }
  }

  private func getAdvice(for reference: StrongReference, isReported: Bool) -> String {
    switch reference {
    case .capture(let name, _): isReported ? "capture it as [weak \(name)]" : "capture \(name) weakly in the closure"
    case .property(let name, _): isReported ? "declare this property weak" : "declare \(name) weak"
    case .method(let name, _): "call \(name) from a closure that captures its receiver weakly"
    }
  }

  private static func describe(_ hazard: WeakReferenceHazard, of reference: StrongReference) -> String {
    let subject =
      switch reference {
      case .property(let name, _): name.text
      case .capture(let name, _): "the capture of \(name)"
      case .method(let name, _): "the method value \(name)"
      }
    func spell(_ span: Span) -> String { span.line > 0 ? "\(span.file):\(span.line)" : span.file.text }
    return switch hazard {
    case .notOptionalVariable: "\(subject) is not a plain optional var"
    case .soleOwner(let type): "\(subject) can be the only owner of \(type.map { "the " + $0 } ?? "its target")"
    case .outlivesOwner(let type): "\(subject) is still in use after the other owners of the \(type) are gone"
    case .unownedReference(let type): "an unowned reference to the \(type) would dangle"
    case .unknownTarget(let span): "no other owner is known for what is assigned at \(spell(span))"
    case .unanalyzedCode(let span): "the code at \(spell(span)) can set \(subject), and was not analysed"
    case .unanalyzedRelease(let span): "the code at \(spell(span)) can release the other owner, and was not analysed"
    case .asynchronousUse(let span): "the work at \(spell(span)) can use \(subject) after the screen has left"
    case .usedInDeinitializer(let span): "the deinit at \(spell(span)) reads \(subject)"
    }
  }
}
