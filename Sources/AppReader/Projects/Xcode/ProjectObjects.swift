/// The objects of a `project.pbxproj`, and where its files and groups are on the disk.
struct ProjectObjects {
  let root: PropertyList
  /// `SRCROOT`.
  let folder: String
  private let objects: [String: PropertyList]
  private var paths: [String: String] = [:]

  init?(_ list: PropertyList, at project: String) {
    objects = list["objects"]?.table ?? [:]
    guard let id = list["rootObject"]?.text, let root = objects[id] else { return nil }
    self.root = root
    folder = project.parent.resolving(root["projectDirPath"]?.text ?? "")
    var pending = (root["mainGroup"]?.texts ?? []).map { ($0, folder) }
    while let (id, parent) = pending.popLast() {
      guard paths[id] == nil, let path = path(of: id, in: parent) else { continue }
      paths[id] = path
      pending += (objects[id]?["children"]?.texts ?? []).map { ($0, path) }
    }
  }

  subscript(id: String?) -> PropertyList? { id.flatMap { objects[$0] } }

  /// The objects that a key of `owner` refers to.
  func all(_ key: String, of owner: PropertyList?) -> [PropertyList] {
    owner?[key]?.texts.compactMap { objects[$0] } ?? []
  }

  func ids(ofKind kind: String) -> [String] { objects.filter { $0.value["isa"]?.text == kind }.keys.sorted() }

  /// Nil for what is built, or part of the SDK.
  func path(of id: String?) -> String? { id.flatMap { paths[$0] ?? path(of: $0, in: folder) } }

  private func path(of id: String, in parent: String) -> String? {
    guard let object = objects[id] else { return nil }
    let path = object["path"]?.text ?? ""
    return switch object["sourceTree"]?.text ?? "<group>" {
    case "<group>", "<absolute>": parent.resolving(path)
    case "SOURCE_ROOT", "SRCROOT", "PROJECT_DIR": folder.resolving(path)
    default: nil
    }
  }
}
