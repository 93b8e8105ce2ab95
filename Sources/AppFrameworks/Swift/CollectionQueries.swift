import AppAnalysis
import AppSource

/// What collections and optionals answer, and the closures that they call at once.
enum CollectionQueries {
  static func describe(in table: inout LibraryTable) {
    table.read("first", "last") { property, app in
      guard let items = items(of: property.receiver, app) else { return nil }
      return firstPresent(property.name == "last" ? items.reversed() : items)
    }
    table.read("isEmpty") { property, app in
      if let unknown = property.receiver.unknown { return .bool(app.isEmpty(unknown)) }
      return items(of: property.receiver, app).map { .bool(!$0.reduce(.never) { $0.or($1.condition) }) }
    }
    table.read("count") { property, app in
      guard let list = property.receiver.list, list.rest == nil else { return nil }
      let items = app.items(of: property.receiver)
      return items.allSatisfy { app.logic.simplified($0.condition).isAlways } ? .integer(items.count) : nil
    }
    table.read("lazy", "values") { property, _ in
      property.receiver.list.map { .list(ListValue($0.items, rest: $0.rest)) }
    }
    table.read("keys") { property, _ in
      property.receiver.list.map {
        .list(ListValue($0.items.map { ListValue.Item($0.key ?? .null, if: $0.condition) }, rest: $0.rest))
      }
    }
    table.call("sorted", "shuffled", "joined", "uniqued") { call, _ in call.receiver?.list.map(Value.list) }
    table.call("reversed") { call, _ in call.receiver?.list.map { .list($0.with($0.items.reversed())) } }
    table.call("dropFirst", "dropLast", "prefix", "suffix", does: slice)
    table.call("enumerated") { call, app in
      guard let items = call.receiver.flatMap({ items(of: $0, app) }) else { return nil }
      let isExact = call.receiver?.list != nil
      return .list(
        ListValue(
          items.enumerated().map { offset, item in
            let parts = [Labeled("offset", isExact ? .integer(offset) : app.unknown()), Labeled("element", item.value)]
            return ListValue.Item(.record(Record(.tuple, type: nil, fields: parts)), if: item.condition)
          }))
    }
    table.call("forEach") { call, app in
      guard let receiver = call.receiver, let body = call.first else { return nil }
      app.forEach(entries(of: receiver, app)) { app.apply(body, [$0.value]) }
      return .null
    }
    table.call("map", "compactMap", "flatMap", "mapValues", does: map)
    table.call("filter") { call, app in
      matching(call, app).map { .list(ListValue($0, isDictionary: call.receiver?.list?.isDictionary == true)) }
    }
    table.call("first", "last") { call, app in
      matching(call, app).map { firstPresent(call.name == "last" ? $0.reversed() : $0) }
    }
    table.call("contains") { call, app in
      guard call.receiver?.list != nil else { return nil }
      return matching(call, app).map { .bool($0.reduce(.never) { $0.or($1.condition) }) }
    }
    table.call("firstIndex", "lastIndex", "index") { call, app in
      guard call.receiver?.list != nil, let found = matching(call, app, keepingAll: true) else { return nil }
      let positions = found.enumerated().map { ListValue.Item(.integer($0), if: $1.condition) }
      return firstPresent(call.name == "lastIndex" ? positions.reversed() : positions)
    }
    table.call("reduce") { call, app in
      guard let list = call.receiver?.list, call.arguments.count == 2, let start = call.first else { return nil }
      return app.items(of: .list(list)).prefix(24).reduce(start) { sum, item in
        .either(
          item.condition,
          app.logic.under(item.condition) { app.apply(call.arguments[1].value, [sum, item.value]) } ?? sum, sum)
      }
    }
    // On a receiver that is not known these only ask about its elements, and keep no closure.
    table.call(
      "filter", "first", "last", "contains", "allSatisfy", "firstIndex", "lastIndex", "sorted", "sort", "min", "max",
      "removeAll", "count"
    ) { call, app in
      call.closures.count == 1 && call.arguments.count == 1 ? app.result(of: call) : nil
    }
    table.construct(["Array", "Set", "Dictionary", "ContiguousArray"]) { call, _ in
      guard let first = call.first else {
        return call.arguments.isEmpty ? .list(ListValue([], isDictionary: call.name == "Dictionary")) : nil
      }
      return first
    }
  }

  /// Nil for a value that is not known to be a collection.
  static func items(of value: Value, _ app: Actions) -> [ListValue.Item]? {
    value.list != nil || value.unknown?.type.isCollection == true ? app.items(of: value) : nil
  }

  /// The items, each under the condition that the call's predicate holds of it or that it equals the argument.
  static func matching(_ call: LibraryCall, _ app: Actions, keepingAll: Bool = false) -> [ListValue.Item]? {
    guard let receiver = call.receiver, let items = items(of: receiver, app), let test = call.arguments.first else {
      return nil
    }
    let isPredicate = test.label == "where" || test.isTrailing || test.value.closure != nil || call.name == "filter"
    let found = zip(items, entries(of: receiver, app)).map { item, entry in
      var found = item
      let holds = app.logic.under(item.condition) {
        isPredicate
          ? app.logic.truth(of: app.apply(test.value, [entry.value])) : app.logic.equal(item.value, test.value)
      }
      found.condition = item.condition.and(app.logic.simplified(holds ?? .never))
      found.mayBeRemoved = item.mayBeRemoved || holds.map { app.logic.simplified($0).isAlways } == false
      return found
    }
    return found.filter { keepingAll || !$0.condition.isNever }
  }

  /// A dictionary's are pairs.
  private static func entries(of value: Value, _ app: Actions) -> [ListValue.Item] {
    let items = app.items(of: value)
    guard value.list?.isDictionary == true else {
      return items.count > 32 && items[0].value.list == nil && items[0].value.object == nil
        && items[0].value.record == nil ? Array(items.prefix(32)) : items
    }
    return items.map { item in
      let pair = [Labeled("key", item.key ?? app.unknown()), Labeled("value", item.value)]
      return ListValue.Item(.record(Record(.tuple, type: nil, fields: pair)), if: item.condition)
    }
  }

  private static func firstPresent(_ items: [ListValue.Item]) -> Value {
    items.reversed().reduce(.null) { .either($1.condition, $1.value, $0) }
  }

  private static func slice(_ call: LibraryCall, _ app: Actions) -> Value? {
    guard let list = call.receiver?.list else { return nil }
    let items = app.items(of: .list(list))
    guard let count = call.arguments.isEmpty ? 1 : (call.first ?? call["upTo"])?.integer, count >= 0, list.rest == nil
    else { return .list(list) }
    let kept: ArraySlice<ListValue.Item> =
      switch call.name {
      case "dropFirst": items.dropFirst(count)
      case "dropLast": items.dropLast(count)
      case "prefix": items.prefix(count)
      default: items.suffix(count)
      }
    return .list(list.with(Array(kept)))
  }

  /// Of an unknown receiver it is not known whether it is an optional, a collection or a stream.
  private static func map(_ call: LibraryCall, _ app: Actions) -> Value? {
    guard let receiver = call.receiver, let transform = call.first, call.arguments.count == 1, !receiver.isNil else {
      return nil
    }
    if let unknown = receiver.unknown, !unknown.type.isCollection, unknown.type.info?.isAppsOwn != true {
      let result = app.logic.under(app.logic.isPresent(receiver)) { () -> Value? in
        guard
          transform.closure.map({ !app.mayNavigate($0) || $0.function.body.count == 1 && unknown.type.info != nil })
            != false
        else { return nil }
        return app.apply(transform, [app.unknown(salt: unknown.key)])
      }
      guard let value = result ?? .some(.null) else { return nil }
      let isMade = value.alternatives.contains { $0.object != nil || $0.record?.type != nil || $0.native != nil }
      return isMade ? .list(ListValue([ListValue.Item(value, if: !app.isEmpty(unknown))])) : app.result(of: call)
    }
    guard items(of: receiver, app) != nil else {
      if receiver.caseName == "failure" { return receiver }
      if receiver.caseName == "success", let content = receiver.record?.fields.first?.value {
        return call.name == "map"
          ? .enumCase("success", [app.apply(transform, [content])]) : app.apply(transform, [content])
      }
      let isPresent = app.logic.isPresent(receiver)
      return .either(
        isPresent, app.logic.under(isPresent) { app.apply(transform, [app.logic.unwrapped(receiver)]) } ?? .null, .null)
    }
    var mapped: [ListValue.Item] = []
    let isWhole = app.forEach(call.name == "mapValues" ? app.items(of: receiver) : entries(of: receiver, app)) { item in
      let value = app.apply(transform, [item.value])
      if call.name == "flatMap", value.alternatives.contains(where: { $0.list != nil }) {
        mapped += app.items(of: value).map { ListValue.Item($0.value, if: item.condition.and($0.condition)) }
        return
      }
      let isKept = call.name == "map" ? .always : app.logic.isPresent(value)
      guard !isKept.isNever else { return }
      mapped.append(ListValue.Item(app.logic.unwrapped(value), if: item.condition.and(isKept), key: item.key))
    }
    let rest = isWhole ? nil : app.result(of: call).unknown
    return .list(ListValue(mapped, rest: rest, isDictionary: call.name == "mapValues"))
  }
}
