// One paragraph of a popup, with its label in the margin.
import QtQuick
import org.kde.kirigami as Kirigami

Item {
    id: paragraph

    required property var modelData
    readonly property string style: modelData.style
    readonly property bool isRightToLeft: modelData.isRightToLeft ?? false
    readonly property int indent: label.text || ["example", "references"].includes(style) ? Math.max(22, label.implicitWidth + 6) : 0
    readonly property int spaceAbove: ({
            heading: 10,
            example: 1,
            references: 2,
            note: 10
        })[style] ?? 6

    signal selected(string text)
    signal referenceClicked(var text)

    // The pointer is on the first character of `after`.
    function textAt(point: point): var {
        const [x, y] = [point.x - body.x, point.y - body.y];
        const nearest = body.positionAt(x, y);
        const index = [nearest, nearest - 1].find(each => {
            const [start, end] = [each, each + 1].map(position => body.positionToRectangle(position));
            const far = end.y === start.y ? end.x : start.x + (isRightToLeft ? -1 : 1) * start.height / 2;
            return each >= 0 && y >= start.y && y < start.y + start.height && x >= Math.min(start.x, far) && x < Math.max(start.x, far);
        });
        return index === undefined ? null : {
            before: modelData.text.slice(0, index),
            after: modelData.text.slice(index)
        };
    }

    // The text with a colour for each role. Nothing else in it is markup.
    function highlighted(): string {
        const isDark = Kirigami.Theme.backgroundColor.hslLightness < 0.5;
        const inks = {
            k: isDark ? "#ffa348" : "#b5371c",
            s: isDark ? "#5bc8af" : "#1b7a55",
            c: isDark ? "#a5a5aa" : "#77767b",
            n: isDark ? "#a8afff" : "#4e57ba"
        };
        const characters = modelData.text.match(/[\ud800-\udbff][\udc00-\udfff]|[\s\S]/g) ?? [];
        const escaped = text => text.replace(/&/g, "&amp;").replace(/</g, "&lt;").replace(/\n/g, "<br>");
        const runs = modelData.roles.match(/k+|s+|c+|n+|[^kscn]+/g).map(run => {
            const text = escaped(characters.splice(0, run.length).join(""));
            return run[0] in inks ? `<font color="${inks[run[0]]}">${text}</font>` : text;
        });
        return `<span style="white-space: pre">${runs.join("")}${escaped(characters.join(""))}</span>`;
    }

    height: spaceAbove + (style === "table" ? table.height : body.implicitHeight)

    Table {
        id: table

        y: paragraph.spaceAbove
        width: paragraph.width
        text: paragraph.style === "table" ? paragraph.modelData.text : ""
    }

    PlainText {
        id: label

        x: paragraph.isRightToLeft ? paragraph.width - width : 0
        anchors.baseline: body.baseline
        text: paragraph.modelData.label ?? ""
        isDim: true
    }

    TextEdit {
        id: body

        x: paragraph.isRightToLeft ? 0 : paragraph.indent
        y: paragraph.spaceAbove
        width: paragraph.width - paragraph.indent
        visible: paragraph.style !== "table"
        text: paragraph.modelData.roles ? paragraph.highlighted() : paragraph.modelData.text
        textFormat: paragraph.modelData.roles ? TextEdit.RichText : TextEdit.PlainText
        renderType: Text.QtRendering
        readOnly: true
        selectByMouse: true
        // The card keeps the keys.
        activeFocusOnPress: false
        persistentSelection: true
        color: paragraph.style === "references" ? Kirigami.Theme.linkColor : Qt.alpha(Kirigami.Theme.textColor, ["heading", "example", "note"].includes(paragraph.style) ? 0.7 : 1)
        selectionColor: Kirigami.Theme.highlightColor
        selectedTextColor: Kirigami.Theme.highlightedTextColor
        wrapMode: paragraph.style === "listing" ? TextEdit.NoWrap : paragraph.style === "code" ? TextEdit.WrapAnywhere : TextEdit.Wrap
        font.family: ["code", "listing"].includes(paragraph.style) ? "monospace" : Kirigami.Theme.defaultFont.family
        font.pointSize: Kirigami.Theme.defaultFont.pointSize * (["note", "code", "listing", "references"].includes(paragraph.style) ? 0.9 : 1)
        font.bold: paragraph.style === "heading"
        font.italic: paragraph.style === "example"
        onSelectedTextChanged: paragraph.selected(selectedText)
    }

    MouseArea {
        anchors.fill: parent
        enabled: paragraph.style === "references"
        onClicked: mouse => paragraph.referenceClicked(paragraph.textAt(Qt.point(mouse.x, mouse.y)))
    }
}
