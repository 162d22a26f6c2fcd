"""The apps' words in German and Chinese. As on a real device, some texts stay in English."""

LOCALES = ("en-US", "en-GB", "de-DE", "fr-FR", "zh-Hans-CN", "zh-Hant-TW")
"""What the device can be set to."""
_WORDS = {
    "Navigation": ("Navigation", "导航"),
    "Media": ("Medien", "媒体"),
    "Climate": ("Klima", "空调"),
    "Settings": ("Einstellungen", "设置"),
    "Wi-Fi": ("WLAN", "无线网络"),
    "Bluetooth": ("Bluetooth", "蓝牙"),
    "Location": ("Standort", "位置信息"),
    "Hotspot": ("Hotspot", "热点"),
    "Software update": ("Softwareupdate", "软件更新"),
    "Reset options": ("Zurücksetzen", "重置选项"),
    "Are you sure?": ("Sind Sie sicher?", "确定吗？"),
    "All switches return to their defaults.": (
        "Alle Schalter werden zurückgesetzt.",
        "所有开关将恢复默认。",
    ),
    "Cancel": ("Schließen", "取消"),
    "Reset": ("Löschen", "重置"),
    "Defaults restored": ("Zurückgesetzt", "已恢复默认设置"),
    "Cooler": ("Kälter", "降温"),
    "Warmer": ("Wärmer", "升温"),
    "Air conditioning": ("Kühlung", "制冷"),
    "Heated seats": ("Sitzheizung", "座椅加热"),
    "Search destination": ("Ziel suchen", "搜索目的地"),
    "Go": ("Los", "出发"),
    "No route": ("Keine Route", "没有路线"),
}


def translate(text: str, locale: str) -> str:
    german, chinese = _WORDS.get(text, (text, text))
    return {"de": german, "zh": chinese}.get(locale.partition("-")[0], text)
