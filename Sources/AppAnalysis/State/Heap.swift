import AppSource

package struct ObjectID: Hashable, Comparable {
  let index: Int32

  package static func < (left: ObjectID, right: ObjectID) -> Bool { left.index < right.index }
}

/// How a reference keeps its object alive.
package enum Strength: UInt8 {
  case weak
  /// A library has it, and may or may not keep it.
  case possible
  case strong
}

package struct Field {
  package var name: Name
  package var value: Value
  package var strength: Strength
  /// The last assignment.
  package var place: SourcePlace?
}

package struct Object {
  /// What never changes about an object.
  package final class Origin {
    package let place: SourcePlace
    package let move: Int
    let path: Formula
    /// The unknown value that it stands for. What it has no field for is unknown too.
    package let unknown: Unknown?
    /// The guess under which it was made.
    let assumption: Assumption?
    /// It is made at the launch or for a static property.
    let isLasting: Bool

    init(
      place: SourcePlace, move: Int, path: Formula, unknown: Unknown?, assumption: Assumption?, isLasting: Bool = false
    ) {
      self.isLasting = isLasting
      (self.place, self.move, self.path, self.unknown, self.assumption) = (place, move, path, unknown, assumption)
    }
  }

  package var type: TypeInfo
  package let origin: Origin
  package var fields: [Field] = []
  /// The object that it is part of: a control's view, a view's screen.
  package var holder: ObjectID?
  package var isFreed: Bool = false
  /// Only a cycle keeps it.
  var isLeaked: Bool = false
  /// The library has been told to call its methods.
  package var isAdopted: Bool = false
  /// The description of a screen has read it.
  var isObserved: Bool = false

  package subscript(name: Name) -> Value? {
    for field in fields where field.name == name { return field.value }
    return nil
  }

  mutating func set(_ field: Field) {
    for position in fields.indices where fields[position].name == field.name {
      fields[position] = field
      return
    }
    fields.append(field)
  }
}

/// The objects of one state. Pages keep a copy cheap: states share all that they have not changed.
package struct Heap {
  private var pages: [[Object]] = []
  private(set) var count: Int = 0

  package internal(set) subscript(id: ObjectID) -> Object {
    _read { yield pages[Int(id.index) >> 4][Int(id.index) & 15] }
    _modify { yield &pages[Int(id.index) >> 4][Int(id.index) & 15] }
  }

  func contains(_ id: ObjectID) -> Bool { id.index < count }

  var ids: some Collection<ObjectID> { (0..<Int32(count)).lazy.map(ObjectID.init) }

  /// The objects of each page. Pages with the same identity have the same contents, for as long as both heaps exist.
  var pageIdentities: [(identity: UInt, objects: some Sequence<ObjectID>)] {
    pages.enumerated().map { number, page in
      let identity = page.withUnsafeBufferPointer { UInt(bitPattern: $0.baseAddress) }
      return (identity, page.indices.lazy.map { ObjectID(index: Int32(number << 4 | $0)) })
    }
  }

  /// The latest first. It goes page by page, since evaluation asks this often and heaps are large.
  func instances(of type: TypeInfo) -> [ObjectID] {
    var found: [ObjectID] = []
    for page in pages.indices.reversed() {
      pages[page].withUnsafeBufferPointer { objects in
        for slot in objects.indices.reversed() where objects[slot].type === type {
          found.append(ObjectID(index: Int32(page << 4 | slot)))
        }
      }
    }
    return found
  }

  mutating func add(_ object: Object) -> ObjectID {
    if count & 15 == 0 { pages.append([]) }
    pages[count >> 4].append(object)
    count += 1
    return ObjectID(index: Int32(count - 1))
  }
}
