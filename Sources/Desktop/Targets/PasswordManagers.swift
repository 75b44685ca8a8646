import PeekPopText

/// They show secrets in ordinary labels and notes, so nothing in their windows is read.
enum PasswordManagers {
  private static let ids = [
    "*keepass*", "*bitwarden*", "*1password*", "*onepassword*", "*enpass*", "*proton*pass*", "*nordpass*", "*qtpass*",
    "*seahorse*", "*kwallet*", "org.gnome.World.Secrets", "*passwordsafe*", "pwsafe", "*authenticator*",
  ]

  static func includes(_ appID: String) -> Bool { ids.contains { appID.matches(glob: $0) } }
}
