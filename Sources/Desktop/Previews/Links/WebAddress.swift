import CGIO
import CIDN2
import Glibc
import PeekPopGLib
import PeekPopText

/// An address as a browser reads it, by the WHATWG's rules. GLib follows RFC 3986, which finds another host in some.
struct WebAddress {
  /// In these a backslash is a slash, and the slashes before the host are not counted.
  private static let specialSchemes = ["http", "https", "ws", "wss", "ftp"]
  private static let longestHost = 253

  /// In lower case. Empty if there is none.
  let scheme: String
  /// In ASCII, so that no letter of another alphabet passes for a Latin one. Nil if there is none that a browser takes.
  let host: String?
  /// Spelled so that every parser finds that host, and with nothing in it that cannot be seen.
  let text: String

  init(_ link: String) {
    var bytes = link.utf8.filter { !"\t\n\r".utf8.contains($0) }.drop { $0 <= 0x20 }
    while bytes.last.map({ $0 <= 0x20 }) == true { bytes.removeLast() }
    scheme = String(taking: g_uri_parse_scheme(bytes.text))?.lowercased() ?? ""
    let isSpecial = Self.specialSchemes.contains(scheme)
    let afterScheme = bytes.dropFirst(scheme.utf8.count + 1)
    let beforeQuery = afterScheme.prefix { !"?#".utf8.contains($0) }
    let path = isSpecial ? beforeQuery.map { $0 == ascii("\\") ? ascii("/") : $0 } : Array(beforeQuery)
    let start = isSpecial ? path.drop { $0 == ascii("/") } : path.starts(with: "//".utf8) ? path.dropFirst(2) : []
    let authority = start.prefix { $0 != ascii("/") }
    let hostStart = authority.lastIndex(of: ascii("@")).map { $0 + 1 } ?? authority.startIndex
    guard !scheme.isEmpty, let (host, port) = Self.hostAndPort(in: authority[hostStart...]) else {
      host = nil
      text = Self.visible(bytes.text)
      return
    }
    self.host = host
    let user = authority[..<hostStart].dropLast().text
    let escapedUser = user.isEmpty ? "" : (String(taking: g_uri_escape_string(user, ":%!$&'()*+,;=", 0)) ?? "") + "@"
    let rest = Array(start[authority.endIndex...]) + afterScheme[beforeQuery.endIndex...]
    text = "\(scheme)://\(escapedUser)\(host)\(port)" + Self.visible(rest.text)
  }

  private static func hostAndPort(in bytes: ArraySlice<UInt8>) -> (host: String, port: String)? {
    let end =
      bytes.first == ascii("[") ? bytes.firstIndex(of: ascii("]")).map { $0 + 1 } : bytes.firstIndex(of: ascii(":"))
    let name = bytes[..<(end ?? bytes.endIndex)]
    let port = bytes[name.endIndex...]
    let digits = port.dropFirst().text
    guard port.isEmpty || port.first == ascii(":"),
      digits.isEmpty || digits.first?.isNumber == true && UInt16(digits) != nil,
      let host = name.first == ascii("[") ? ipv6(name) : domain(name.text)
    else { return nil }
    return (host, digits.isEmpty ? "" : ":" + digits)
  }

  private static func domain(_ written: String) -> String? {
    guard written.utf8.count <= 16 * longestHost, !written.utf8.contains(0),
      let decoded = String(taking: g_uri_unescape_string(written, nil)), let name = asciiName(decoded),
      (1...longestHost).contains(name.utf8.count),
      name.utf8.allSatisfy({ $0 > 0x20 && $0 < 0x7f && !"#%/:<>?@[\\]^|".utf8.contains($0) })
    else { return nil }
    // A name that ends in a number is an IPv4 address, which may be written in hex, in octal or as one number.
    let bare = name.hasSuffix(".") ? String(name.dropLast()) : name
    let last = bare.split(separator: ".", omittingEmptySubsequences: false).last ?? ""
    let isNumber =
      last.hasPrefix("0x") ? last.dropFirst(2).allSatisfy(\.isHexDigit) : !last.isEmpty && last.allSatisfy(\.isNumber)
    guard isNumber else { return name }
    var address = in_addr()
    return inet_aton(bare, &address) != 0 ? printed(&address, family: AF_INET) : nil
  }

  /// Browsers take ASCII names that IDNA would refuse, such as those with an underscore.
  private static func asciiName(_ name: String) -> String? {
    guard !name.unicodeScalars.allSatisfy(\.isASCII) else { return name.lowercased() }
    var encoded: UnsafeMutablePointer<CChar>?
    defer { idn2_free(encoded) }
    let flags = Int32(IDN2_NFC_INPUT.rawValue | IDN2_NONTRANSITIONAL.rawValue)
    return idn2_to_ascii_8z(name, &encoded, flags) == IDN2_OK.rawValue ? encoded.map { String(cString: $0) } : nil
  }

  private static func ipv6(_ bracketed: ArraySlice<UInt8>) -> String? {
    let written = bracketed.dropFirst().dropLast().text
    var address = in6_addr()
    guard bracketed.last == ascii("]"), !bracketed.contains(0), inet_pton(AF_INET6, written, &address) == 1 else {
      return nil
    }
    return printed(&address, family: AF_INET6).map { "[\($0)]" }
  }

  private static func printed(_ address: UnsafeRawPointer, family: Int32) -> String? {
    withUnsafeTemporaryAllocation(of: CChar.self, capacity: Int(INET6_ADDRSTRLEN)) { buffer in
      inet_ntop(family, address, buffer.baseAddress, socklen_t(buffer.count)).map { String(cString: $0) }
    }
  }

  /// Escapes spaces, direction marks and all else that has no shape of its own.
  private static func visible(_ text: String) -> String {
    text.unicodeScalars.map { scalar in
      let kind = scalar.properties
      let isHidden =
        kind.isWhitespace || kind.isDefaultIgnorableCodePoint || [.control, .format].contains(kind.generalCategory)
      return isHidden ? scalar.utf8.map { "%" + $0.zeroPadded(to: 2, radix: 16).uppercased() }.joined() : String(scalar)
    }.joined()
  }
}

private func ascii(_ character: Unicode.Scalar) -> UInt8 { UInt8(ascii: character) }

extension Collection<UInt8> {
  fileprivate var text: String { String(decoding: self, as: UTF8.self) }
}
