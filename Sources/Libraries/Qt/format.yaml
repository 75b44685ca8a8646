BasedOnStyle: LLVM
ColumnLimit: 120
AllowShortIfStatementsOnASingleLine: WithoutElse
AllowShortLoopsOnASingleLine: true
AllowShortCaseLabelsOnASingleLine: true
IncludeIsMainRegex: '$^'
ReflowComments: false
