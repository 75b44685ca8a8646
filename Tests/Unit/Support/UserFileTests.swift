import Glibc
import PeekPopSystem
import Testing

@Test func anEditThatIsSavedMeanwhileIsKept() throws {
  var template = Array("/tmp/peekpop.XXXXXX".utf8CString)
  let folder = String(cString: try #require(mkdtemp(&template)))
  let path = folder + "/file"
  defer {
    unlink(path)
    rmdir(folder)
  }
  try UserFile.editing {
    let file = try UserFile(path)
    if file.bytes == nil { try Files.replace(path, with: "theirs ") }
    try file.save((file.bytes ?? []) + "ours".utf8)
  }
  #expect(try UserFile(path).bytes == Array("theirs ours".utf8))
}
