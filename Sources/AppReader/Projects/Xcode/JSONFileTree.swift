/// The `files` tree of a `project.xcproj`, flattened, with the location on the disk of each node.
struct JSONFileTree {
  struct Node {
    var object: PropertyList
    /// The names of its groups, and then its own.
    var namePath: [String]
    /// Nil for what is built, or part of the SDK.
    var path: String?
    /// Its own `target-membership`, or that of the variant group that it is a localization in.
    var memberships: [PropertyList]

    var kind: String { object["kind"]?.text ?? "file-reference" }
  }

  private(set) var nodes: [Node] = []
  private let projectDirectory: String

  init(_ files: [PropertyList], projectDirectory: String) {
    self.projectDirectory = projectDirectory
    add(files, to: Node(object: .table([:]), namePath: [], path: projectDirectory, memberships: []))
  }

  /// The components of a name path, which is a string with slashes or a list of names.
  static func components(of namePath: PropertyList?) -> [String] {
    namePath?.text?.components ?? namePath?.list.compactMap { $0.text ?? $0["name"]?.text } ?? []
  }

  /// The location that `reference` names: by `id:`, by a name path, or by an anchor and a relative path.
  func resolve(_ reference: PropertyList) -> String? {
    if let anchor = reference["anchor"] {
      return resolve(anchor)?.resolving(Self.components(of: reference["relative-path"]).joined(separator: "/"))
    }
    if let text = reference.text, text.hasPrefix("id:") {
      return nodes.first { $0.object["id"]?.text == String(text.dropFirst(3)) }?.path
    }
    let namePath = Self.components(of: reference)
    return nodes.first { $0.namePath == namePath }?.path
  }

  private mutating func add(_ children: [PropertyList], to parent: Node) {
    for object in children {
      let written = object["path"]?.text ?? ""
      let inherited = parent.kind == "variant-group" ? parent.memberships : []
      let node = Node(
        object: object, namePath: parent.namePath + [object["name"]?.text ?? written.lastComponent],
        path: resolvePath(written, in: parent.path), memberships: inherited + (object["target-membership"]?.list ?? []))
      nodes.append(node)
      add(object["children"]?.list ?? [], to: node)
    }
  }

  /// `path` is relative to `groupDirectory` unless it starts with a base in angle brackets.
  private func resolvePath(_ path: String, in groupDirectory: String?) -> String? {
    guard path.hasPrefix("<") else {
      return (path.hasPrefix("/") ? "/" : groupDirectory)?.resolving(path.replacing("\\<", with: "<"))
    }
    let bases = ["<PROJECT>/", "<USER:SRCROOT>/", "<USER:SOURCE_ROOT>/", "<USER:PROJECT_DIR>/"]
    return bases.first(where: path.hasPrefix).map { projectDirectory.resolving(String(path.dropFirst($0.count))) }
  }
}
