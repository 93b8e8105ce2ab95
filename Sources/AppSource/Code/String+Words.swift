extension String {
  /// `["pop", "to", "root"]` for `popToRoot`.
  package var camelCaseWords: [String] {
    var (words, previous): ([String], Character) = ([], " ")
    for character in self where character.isLetter {
      if words.isEmpty || character.isUppercase && !previous.isUppercase { words.append("") }
      words[words.count - 1] += character.lowercased()
      previous = character
    }
    return words
  }
}
