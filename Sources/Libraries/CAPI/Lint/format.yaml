BasedOnStyle: Google
ColumnLimit: 120
DerivePointerAlignment: false
PointerAlignment: Right
SpacesBeforeTrailingComments: 1
AlignEscapedNewlines: Right
ReflowComments: false
IncludeBlocks: Preserve
