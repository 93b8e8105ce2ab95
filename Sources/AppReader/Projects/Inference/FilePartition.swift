import AppSource

/// Divides files that no project lists among entry points, by their distance in the directory tree.
struct FilePartition {
  private let files: [String]
  private let entryFiles: [String]
  /// For each file, the entry points that are nearest to it.
  private var owners: [String: [String]] = [:]
  /// For each file, the names that other files can use it by.
  private var providedNames: [String: Set<String>] = [:]
  private let store: FileStore
  private let disk: Disk

  init(_ files: [String], entryFiles: [String], store: FileStore, disk: Disk) {
    (self.files, self.entryFiles, self.store, self.disk) = (files, entryFiles, store, disk)
    for file in files { owners[file] = findNearestEntryFiles(to: file) }
    providedNames = Dictionary(grouping: files) { owners[$0] ?? [] }.values.reduce(into: [:]) { names, group in
      names.merge(findProvidedNames(of: group)) { $1 }
    }
  }

  /// The entry points that share the deepest directory with `path`. Of those, one that is right in it is preferred.
  func findNearestEntryFiles(to path: String) -> [String] {
    if entryFiles.contains(path) { return [path] }
    for directory in sequence(first: path.parent, next: { $0 == "/" ? nil : $0.parent }) {
      let below = entryFiles.filter { $0.isInside(directory) }
      let direct = below.filter { $0.parent == directory }
      if !below.isEmpty { return direct.isEmpty ? below : direct }
    }
    return []
  }

  /// The files that are nearer to `entryFile` than to any other entry point.
  func ownFiles(of entryFile: String) -> [String] { files.filter { owners[$0] == [entryFile] } }

  /// The files that are as near to `entryFile` as to another entry point.
  func tiedFiles(of entryFile: String) -> [String] {
    files.filter { owners[$0].map { $0.count > 1 && $0.contains(entryFile) } ?? false }
  }

  /// The other files that declare what `productFiles` refer to and do not declare, transitively.
  func findReferencedFiles(from productFiles: [String]) -> [String] {
    let unavailable = Set(productFiles + entryFiles)
    var providers: [String: [String]] = [:]
    for file in files where !unavailable.contains(file) {
      for name in providedNames[file] ?? [] { providers[name, default: []].append(file) }
    }
    for name in findProvidedNames(of: productFiles).values.joined() { providers[name] = nil }
    var (referenced, pending) = (Set<String>(), productFiles)
    while !pending.isEmpty, !providers.isEmpty {
      let names = Threads.map(pending) { [disk] in (try? disk.text(at: $0))?.identifiers ?? [] }.joined()
      pending = names.flatMap { providers.removeValue(forKey: $0) ?? [] }.filter { referenced.insert($0).inserted }
    }
    return referenced.sorted()
  }

  /// An extension of a type that `group` declares is used by that type's name, and any other by its members' names.
  private func findProvidedNames(of group: [String]) -> [String: Set<String>] {
    let tops = Threads.map(group) { [store, disk] in store.summary(of: $0, from: disk)?.top }
    let typeName = { (type: Declaration) in type.path.first?.text ?? "" }
    let memberNames = { (owner: Declaration) in
      let properties = owner.properties.filter { !$0.marks.contains(.isPrivate) }.map(\.name)
      let functions = owner.functions.filter { !$0.marks.contains(.isPrivate) }.map(\.name)
      return (properties + functions + owner.aliases.map(\.name)).map(\.text)
    }
    let declaredTypes = Set(tops.flatMap { $0?.nested ?? [] }.filter { $0.kind != .extension }.map(typeName))
    let names = zip(group, tops).map { file, top -> (String, Set<String>) in
      // A storyboard or an Objective-C class is used by the name of its file.
      guard let top else { return (file, [file.stem]) }
      let typeNames = top.nested.filter { !$0.marks.contains(.isPrivate) }.flatMap {
        declaredTypes.contains(typeName($0)) ? [typeName($0)] : memberNames($0) + $0.nested.map(typeName)
      }
      return (file, Set(memberNames(top) + typeNames))
    }
    return Dictionary(names) { $1 }
  }
}
