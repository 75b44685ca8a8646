// One paragraph of a popup, with its label in the margin.
import QtQuick

Item {
    id: paragraph

    required property var modelData
    readonly property string style: modelData.style
    readonly property int spaceAbove: ({
            heading: 10,
            example: 1,
            note: 10
        })[style] ?? 6

    height: spaceAbove + body.implicitHeight

    PlainText {
        id: label

        anchors.baseline: body.baseline
        text: paragraph.modelData.label ?? ""
        isDim: true
    }

    PlainText {
        id: body

        x: label.text || paragraph.style === "example" ? Math.max(22, label.width + 6) : 0
        y: paragraph.spaceAbove
        width: paragraph.width - x
        text: paragraph.modelData.text.replace(/\t/g, "    ")
        isDim: ["heading", "example", "note"].includes(paragraph.style)
        size: ["note", "code"].includes(paragraph.style) ? 0.9 : 1
        wrapMode: paragraph.style === "code" ? Text.WrapAnywhere : Text.Wrap
        lineHeight: 1.08
        font.bold: paragraph.style === "heading"
        font.italic: paragraph.style === "example"

        Binding on font.family {
            when: paragraph.style === "code"
            value: "monospace"
        }
    }
}
