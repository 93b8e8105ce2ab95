import AppSource

/// A chain of strong references in words, with the link that should be changed.
struct Chain {
  let edges: [References.Edge]
  let state: AppState
  let program: Program

  var links: [Incident.Link] { edges.flatMap(links) }

  /// A capture is the likeliest mistake, then what a library was handed, then the reference back to the oldest object.
  var culprit: (edge: Int, link: Incident.Link)? {
    let all = edges.indices.flatMap { position in links(of: edges[position]).map { (edge: position, link: $0) } }
    func rank(_ candidate: (edge: Int, link: Incident.Link)) -> Int {
      let held = state.heap[edges[candidate.edge].held]
      switch candidate.link.form {
      case .capture("self"): return 0
      case .capture, .method: return held.type.isAppsOwn ? 0 : 2
      case .library: return held.type.isAppsOwn && held.holder == nil && edges[candidate.edge].field != nil ? 1 : 5
      case .property: return 3
      case .element: return 4
      }
    }
    let usable = all.filter { $0.link.place.span.line > 0 && !$0.link.place.span.file.text.hasPrefix("<") }
    return usable.min { one, other in
      (rank(one), edges[one.edge].held, -one.link.place.span.line) < (
        rank(other), edges[other.edge].held, -other.link.place.span.line
      )
    }
  }

  /// The app's properties along it, which code that has not run may clear.
  var properties: [(type: TypeInfo, name: Name)] {
    edges.compactMap { edge in
      edge.field.flatMap { variable($0, of: edge.holder) == nil ? nil : (state.heap[edge.holder].type, $0.name) }
    }
  }

  var doubts: [Assumption] {
    edges.filter(\.mayBeCleared).prefix(1).compactMap { edge in
      edge.field?.place.map {
        Assumption(.unknownValue, at: $0.span, "the code that clears this reference under a condition does not run")
      }
    }
  }

  var isPossible: Bool { state.decisions.allows(edges.reduce(.always) { $0.and($1.condition) }) }

  func name(_ id: ObjectID) -> String {
    let type = state.heap[id].type
    if type === program.index.globals { return state.roots.contains(id) ? "the app" : "a captured variable" }
    return type.name == "Any" ? "a library's object" : type.qualifiedName
  }

  /// The links that could be written as weak references.
  var candidates: [(StrongReference, WeakeningCandidate)] {
    let cycleTypes = edges.map { state.heap[$0.holder].type }.filter(\.isAppsOwn)
    return edges.compactMap { edge in
      let (reference, declaration): (StrongReference, WeakeningCandidate.Declaration)
      if case .capture(let name, let closure)? = edge.hops.last {
        (reference, declaration) = (StrongReference(capturing: name, in: closure), .closure(closure, variable: name))
      } else if edge.hops.isEmpty, let variable = edge.field.flatMap({ variable($0, of: edge.holder) }) {
        (reference, declaration) = (StrongReference(variable.property), .property(variable))
      } else {
        return nil
      }
      let path = Chain(edges: edges.filter { $0.holder != edge.held }, state: state, program: program).properties
      let targetType = state.heap[edge.held].type
      let candidate = WeakeningCandidate(
        declaration: declaration, targetType: targetType, path: path, cycleTypes: cycleTypes,
        closureProperty: edge.hops.count == 1 ? edge.field?.name : nil)
      return (reference, candidate)
    }
  }

  private func variable(_ field: Field, of holder: ObjectID) -> Variable? {
    program.getStoredProperty(field.name, of: holder, in: state)
  }

  private func links(of edge: References.Edge) -> [Incident.Link] {
    let (holder, held) = (name(edge.holder), name(edge.held))
    guard let field = edge.field else {
      let place = state.stage[edge.held].openedAt ?? state.heap[edge.held].origin.place
      return [Incident.Link(form: .library, words: "\(holder) holds its child \(held)", place: place)]
    }
    let captures = edge.hops.compactMap {
      if case .capture(let name, let closure) = $0 { (name, closure) } else { nil }
    }
    let item = edge.hops.lazy.compactMap { if case .element(let item, _) = $0 { item } else { nil } }.first
    let content = captures.isEmpty ? held : captures[0].1.isMethod ? "a method" : "a closure"
    let written = item?.place ?? field.place ?? state.heap[edge.holder].origin.place
    var found: [Incident.Link]
    if let declared = variable(field, of: edge.holder)?.property {
      let words = "\(holder) holds \(content) in \(declared.name)"
      found = [
        item?.place == nil
          ? Incident.Link(
            form: .property, words: words, place: declared.place,
            assignedAt: written == declared.place ? nil : written.span,
            reference: edge.hops.isEmpty ? StrongReference(declared) : nil)
          : Incident.Link(form: .element, words: words, place: written)
      ]
    } else {
      let keeper =
        state.roots.contains(edge.holder)
        ? field.name.text.hasPrefix("$") ? String(field.name.text.dropFirst()) : holder : holder
      found = [Incident.Link(form: .library, words: "\(keeper) holds \(content)", place: written)]
    }
    // Only the innermost closure captures the object. Those around it merely pass that closure on.
    guard let (name, closure) = captures.last else { return found }
    let words =
      closure.isMethod
      ? "the method \(closure.function.name) is kept with its \(held)"
      : "this closure captures \(name), a \(held), strongly"
    var link = Incident.Link(form: closure.isMethod ? .method : .capture(name.text), words: words, place: closure.place)
    if case .capture? = edge.hops.last { link.reference = StrongReference(capturing: name, in: closure) }
    return found + [link]
  }
}

extension Program {
  /// The app's property that the field `name` of `holder` stores. Nil for a field of a library model.
  func getStoredProperty(_ name: Name, of holder: ObjectID, in state: AppState) -> Variable? {
    let type = state.heap[holder].type
    guard type !== index.globals else {
      let holders = index.typesWithCode.lazy.flatMap { $0.properties[name] ?? [] }
      return holders.first { $0.scope.type == nil || $0.property.marks.contains(.isStatic) }
    }
    return Members.storing(member(wrappedName(name)?.plain ?? name, of: type, isStatic: false).variables).flatMap {
      $0.scope.isStub ? nil : $0
    }
  }
}
