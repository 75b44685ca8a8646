"""A Qt 6 app with text of every kind, which knows nothing of peekpop."""

import texts
from PyQt6.QtWidgets import QApplication, QLabel, QLineEdit, QPushButton, QTabWidget, QTextBrowser, QVBoxLayout, QWidget


def entry(place: str, text: str) -> QLineEdit:
    field = QLineEdit(text)
    field.setFixedWidth(110)
    field.setStyleSheet(f"background: {texts.colour(place)}")
    if place == "password":
        field.setEchoMode(QLineEdit.EchoMode.Password)
    return field


def view(markup: str) -> QTextBrowser:
    browser = QTextBrowser()
    browser.setHtml(markup)
    return browser


def show(rows: list[QWidget], width: int, height: int) -> QWidget:
    window = QWidget()
    layout = QVBoxLayout(window)
    for row in rows:
        layout.addWidget(row)
    window.setWindowTitle("Sample")
    window.resize(width, height)
    window.show()
    return window


app = QApplication(["sample"])
button = QPushButton("Delete")
button.setStyleSheet(f"background: {texts.colour('button')}; border: none")
tabs = QTabWidget()
tabs.setStyleSheet(f"QTabBar::tab:first {{ background: {texts.colour('tab')} }}")
link = f'See <a href="{texts.ADDRESS}">the [link:manual]</a> first.'
tabs.addTab(view(texts.html("\n".join([*texts.LABELS, link, texts.VIEW]))), "General")
tabs.addTab(view("hidden words<br>" * 9), "Other")
windows = [
    show([view(texts.html(texts.SECOND_WINDOW))], 260, 120),
    show(
        [QLabel("A label"), button, entry("entry", "counterweight"), entry("password", "swordfishswordfish"), tabs],
        440,
        440,
    ),
]
app.exec()
