import CGIO
import Glibc
import PeekPopGLib

/// This machine, and the networks that it is in.
enum LocalNetwork {
  private static let ranges = [
    "0.0.0.0/8", "10.0.0.0/8", "100.64.0.0/10", "127.0.0.0/8", "169.254.0.0/16", "172.16.0.0/12", "192.0.0.0/24",
    "192.168.0.0/16", "224.0.0.0/3", "::/96", "fc00::/7", "fe80::/9", "ff00::/8",
  ]
  private static let endings = [".localhost", ".local", ".internal", ".lan", ".home", ".home.arpa"]
  /// IPv6 addresses that stand for the IPv4 address in their last four bytes.
  private static let wrappers: [[UInt8]] = [
    [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 255, 255], [0, 100, 255, 155, 0, 0, 0, 0, 0, 0, 0, 0],
  ]

  static func holds(_ address: UnsafeMutablePointer<GInetAddress>) -> Bool {
    let bytes = Array(
      UnsafeBufferPointer(start: g_inet_address_to_bytes(address), count: Int(g_inet_address_get_native_size(address))))
    if wrappers.contains(where: bytes.starts) {
      return holds(g_inet_address_new_from_bytes(Array(bytes.suffix(4)), G_SOCKET_FAMILY_IPV4))
    }
    return ranges.contains { g_inet_address_mask_matches(g_inet_address_mask_new_from_string($0, nil), address) != 0 }
      || isOnLink(bytes)
  }

  /// For a name that a proxy is to resolve. One that cannot be resolved here is left to it.
  static func holds(name: String) -> Bool {
    let name = name.lowercased().split(separator: ".").joined(separator: ".")
    guard name.contains(where: ".:".contains), !endings.contains(where: name.hasSuffix) else { return true }
    guard let first = g_resolver_lookup_by_name(g_resolver_get_default(), name, nil, nil) else { return false }
    return sequence(first: first) { $0.pointee.next }.contains {
      holds($0.pointee.data.assumingMemoryBound(to: GInetAddress.self))
    }
  }

  /// With IPv6 a home's devices have public addresses.
  private static func isOnLink(_ wanted: [UInt8]) -> Bool {
    var list: UnsafeMutablePointer<ifaddrs>?
    guard getifaddrs(&list) == 0, let first = list else { return false }
    defer { freeifaddrs(list) }
    func bytes(_ address: UnsafeMutablePointer<sockaddr>?) -> [UInt8] {
      let range = [AF_INET: 4..<8, AF_INET6: 8..<24][Int32(address?.pointee.sa_family ?? 0)]
      return range.map { Array(UnsafeRawBufferPointer(start: address, count: $0.upperBound)[$0]) } ?? []
    }
    return sequence(first: first) { $0.pointee.ifa_next }.contains { link in
      let (own, mask) = (bytes(link.pointee.ifa_addr), bytes(link.pointee.ifa_netmask))
      return own.count == wanted.count && mask.count == own.count
        && own.indices.allSatisfy { (own[$0] ^ wanted[$0]) & mask[$0] == 0 }
    }
  }
}
