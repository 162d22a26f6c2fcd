"""Which icons of the public sets teach which class.

A pattern must match an icon's whole stem, which is its name without style words.
"""

import re

_N = r"(-[1-6]|-one|-two|-three|-alt|-variant|-lg|-simple)?"
_RING = r"(-circle|-circled)?"

PATTERNS = {
    "arrow_left": rf"arrow-left{_RING}|arrow-back|circle-arrow-left|keyboard-backspace|west",
    "arrow_right": rf"arrow-right{_RING}|arrow-forward|circle-arrow-right|east",
    "arrow_up": rf"arrow-up{_RING}|arrow-upward|north",
    "arrow_down": rf"arrow-down{_RING}|arrow-downward|south",
    "chevron_left": rf"(chevron|angle|nav-arrow)-left{_RING}|chevron-back|"
    r"arrow-back-ios(-new)?|left",
    "chevron_right": rf"(chevron|angle|nav-arrow)-right{_RING}|chevron-forward|"
    r"arrow-forward-ios|right",
    "chevron_up": r"(chevron|angle|nav-arrow)-up|expand-less|keyboard-arrow-up|up",
    "chevron_down": r"(chevron|angle|nav-arrow)-down|expand-more|keyboard-arrow-down|down",
    "undo": r"undo|arrow-undo|arrow-go-back|arrow-uturn-left|arrow-back-up|arrow-u-(up|down)-left|"
    r"arrow-u-left-(top|bottom)|undo-2|rollback|return|arrow-hook-(up|down)-left|return-up-back",
    "search": r"search|search-2|magnify|magnifying-glass|magnifier",
    "settings": r"settings(-1)?|setting(-1|-two)?|cog(-[68]-tooth)?|gear(-six|-alt|-wide|-fine)?|"
    r"settings-[345]",
    "sliders": r"tune(-vertical|-variant)?|sliders(-horizontal|-vertical|2)?|options(-2)?|"
    r"adjustments(-horizontal|-vertical)?|settings-adjust|faders(-horizontal)?",
    "home": r"home(-[2-5]|-alt|-variant|-simple)?|house(-simple|-door|-alt)?",
    "wifi": r"wifi(-high)?|signal-wifi-[34]-bar|network-wifi(-[23]-bar)?|wifi-strength-[234]|"
    r"signal-wifi(-[23])?",
    "wifi_off": r"wifi-(off|slash|strength-off)|signal-wifi-off",
    "bluetooth": r"bluetooth(-connected|-connect|-b|-searching|-audio)?",
    "bluetooth_off": r"bluetooth-(off|disabled|slash)",
    "play": rf"play(-arrow|-one|-large)?{_RING}|player-play|circle-play|video-play",
    "pause": rf"pause(-one|-large)?{_RING}|player-pause|circle-pause|video-pause",
    "next": r"skip-(next|forward|end)|play-skip-forward|player-skip-forward|forward-end|"
    r"step-forward|go-end|player-track-next",
    "previous": r"skip-(previous|back|start|prev)|play-skip-back|player-skip-back|backward-end|"
    r"step-backward|go-start|player-track-prev",
    "fast_forward": r"fast-forward|play-forward|speed-mini",
    "rewind": r"rewind|fast-rewind|play-back",
    "menu": r"menu|bars-3|hamburger-button|line-horizontal-3|dehaze|reorder-three|bars",
    "more": r"more-(vert|horiz|vertical|horizontal)|dots(-vertical|-horizontal)?|"
    r"ellipsis(-vertical|-horizontal)?|three-dots(-vertical)?|dots-three(-vertical)?|"
    r"overflow-menu-(vertical|horizontal)",
    "close": rf"(close|x|x-mark|xmark|dismiss|times|multiply|x-lg|close-large){_RING}|"
    r"circle-x|close-one",
    "warning": r"warning(-amber|-alt)?|alert-triangle|triangle-alert|exclamation-triangle|"
    r"exclamationmark-triangle|warning-triangle|caution|error-triangle|report-problem",
    "error": r"(alert|exclamation|exclamationmark|warning|error)-circle|circle-alert|error-warning",
    "info": r"info(rmation)?(-circle)?",
    "help": r"help(-circle)?|question(-mark|mark)?-circle|circle-help",
    "microphone": r"mic(-none)?|microphone|keyboard-voice",
    "microphone_off": r"(mic|microphone)-(off|slash|mute)",
    "phone": r"call|phone(-call|-in-talk|-telephone)?|telephone|local-phone",
    "music": r"music(-note|-notes|-2|-note-2|-note-beamed|-note-eighth|-notes-simple)?|"
    r"musical-notes?|audiotrack|music-double-note",
    "volume": r"volume-(up|down|high|medium|low|2|notice|small)|"
    r"speaker-(high|low|wave|[12])|sound-(high|low)",
    "mute": r"volume-(off|x|variant-off)|speaker-(x|slash|x-mark|off|mute)|sound-off",
    "notification": r"bell|notifications(-none)?|bell-simple|remind|notification-[234]",
    "power": r"power(-settings-new|-standby)?|shut-down|poweroff|switch-button",
    "add": rf"(add|plus|plus-lg|add-large){_RING}|circle-plus|add-one",
    "minus": r"(minus|remove|subtract)-circle|circle-minus|reduce-one",
    "check": r"check(mark|-lg|-small)?|done",
    "refresh": r"refresh(-cw|-ccw)?|arrow-clockwise|arrows-clockwise|reload|sync|arrow-path|"
    r"arrow-sync|autorenew|rotate-cw|renew|cached",
    "share": r"share(-variant|-social|-android|-network|-alt|-one|-2)?|ios-share|share-ios",
    "delete": rf"delete|trash(-can|-bin|-2|-alt|-simple|3)?|delete-bin{_N}",
    "edit": r"edit(-2)?|pencil(-simple|-square)?|mode-edit|pen",
    "star": r"star(-border)?|grade",
    "heart": r"heart(-3)?|favorite-border",
    "person": rf"(person|user|account){_RING}|user-[23]|user-round|circle-user|profile-circle",
    "camera": r"camera|photo-camera|camera-alt",
    "video": r"videocam|camera-video|video-camera|vidicon",
    "location": r"location-on|place|map-pin|map-marker|geo-alt|location|local-two|environment",
    "navigation": r"navigation(-2|-arrow|-variant)?|near-me|navigate",
    "car": r"car(-front|-sport|-simple|-side|-profile|-hatchback)?|directions-car|vehicle-car",
    "battery": r"battery(-full|-std|-half|-high|-medium|-low|-charging(-full)?|-[2-6]-bar|"
    r"-[3-9]0|-[2-9]|-100|-75|-android-full|-vertical-(full|high))?",
    "signal": r"signal-cellular-([234]-bar|alt|[23])|network-cell|cellular(-data-1)?|"
    r"cell-signal-(full|high|5)|reception-4|network-strength-[34]|antenna-bars-5|signal-high",
    "lock": r"lock(-closed|-simple|-2|-alt)?",
    "apps": r"apps|grid-view|view-grid|squares-(four|2x2)|layout-grid|dots-(grid|nine)|"
    r"square-grid-(2x2|3x2)|appstore|all-application|grid-3x3-gap|grid-dots",
    "download": r"download(-2|-simple)?|arrow-down-tray|arrow-download|get-app",
    "mail": r"mail|email|envelope(-simple)?",
    "message": r"chat(-bubble|-1|-3|-4|-dots|-left|-left-text|box|bubble)?|"
    r"message(-square|-text|-2|-3)?|sms|comment",
    "calendar": r"calendar(-today|-month|-blank|-days|-event|-ltr)?|event|today",
    "clock": r"clock|access-time|time|clock-circle",
    "folder": r"folder(-2|-simple|-close)?",
    "shuffle": r"shuffle(-variant|-one)?|arrows?-shuffle",
    "repeat": r"repeat|arrow-repeat-all",
    "brightness": r"sun(-max|-one)?|sunny|light-mode|wb-sunny|weather-sunny",
    "moon": r"moon|dark-mode|bedtime|weather-moon",
    "airplane": r"airplane(mode-active)?|flight|plane",
    "fuel": r"local-gas-station|gas-station|gas-pump|fuel(-pump)?",
    "flashlight": r"flashlight(-on)?",
    "cart": r"(shopping-)?cart(-simple|[23]|-2)?",
    "fan": r"fan|mode-fan|propeller",
    "snowflake": r"snowflake|ac-unit|snow|weather-snowflake",
    "globe": r"globe(-alt|-simple|2)?|language|web|global",
    "seatbelt": r"seatbelt",
    "spinner": r"loading(-[34]|-3-quarters|-four)?|loader(-2|-4|-circle)?|progress-activity|"
    r"spinner(-ios|-gap)?|circle-notch",
    "switch_on": r"toggle-(on|right)|toggle-switch|toggle2-on",
    "switch_off": r"toggle-(off|left)|toggle-switch-off|toggle2-off",
    "checkbox_on": r"check-box|checkbox-(marked|checked)(-circle)?|check-square|square-check|"
    r"checkmark-(square|circle)|check-circle|circle-check|checkbox-circle",
    "checkbox_mixed": r"indeterminate-check-box|checkbox-indeterminate|"
    r"minus-(box|square)|square-minus",
    "radio_on": r"radio-button-(checked|on)|radiobox-marked",
    "radio_off": r"radio-button-(unchecked|off)|radiobox-blank",
    "checkbox_off": r"check-box-outline-blank",
}

# The same stem is another picture in these sets: a phone handset is a smartphone, and so on.
UNUSABLE = {
    "ant-design": "menu sync alert x undo fast-forward sliders loading",
    "bi": "phone volume-off gear-wide",
    "carbon": "warning language error delete account person snow",
    "eva": "arrow-left arrow-right arrow-up arrow-down undo car",
    "ep": "arrow-left arrow-right arrow-up arrow-down menu warning place message help edit mic",
    "f7": "today location",
    "fluent": "phone navigation apps grid arrow-forward check radio-button-off",
    "heroicons": "language",
    "ic": "arrow-left arrow-right power web camera",
    "icon-park-outline": "phone phone-call power web language switch-button folder-close heart "
    "local-two dark-mode help",
    "icon-park-solid": "phone phone-call power left right up down web language switch-button "
    "folder-close local-two dark-mode",
    "iconoir": "language x reload",
    "ion": "language today volume-off",
    "lucide": "delete",
    "majesticons": "arrow-down-circle arrow-left-circle arrow-right-circle arrow-up-circle check",
    "material-symbols": "arrow-left arrow-right power web camera speaker-2 speaker-3",
    "mdi": "angle-right fuel",
    "mingcute": "left right up down web appstore warning dots dots-vertical loading",
    "ph": "person",
    "ri": "share music speaker-2 speaker-3 flashlight folder-close notification-2",
    "tabler": "language menu location arrow-back arrow-forward arrow-left-circle "
    "arrow-right-circle arrow-up-circle arrow-down-circle player-track-next player-track-prev",
    "tdesign": "web",
    "uil": "language shuffle",
}

# A stem with one of these words may look like a class, so it is no example of "other".
LOOKALIKE = re.compile(
    r"arrow|chevron|caret|angle|left|right|back|undo|redo|reply|search|magnif|zoom|find|setting|"
    r"cog|gear|config|slider|tune|filter|home|house|wifi|signal|network|bluetooth|play|pause|"
    r"skip|forward|rewind|menu|list|align|bars|more|dots|close|cancel|clear|dismiss|^x|warn|alert|"
    r"error|exclam|info|help|question|mic|voice|phone|call|music|audio|volume|speaker|sound|"
    r"bell|notif|power|add|plus|minus|remove|check|done|refresh|sync|rotate|load|share|delete|"
    r"trash|edit|pen|star|heart|favo|like|person|user|account|people|camera|video|locat|pin|"
    r"marker|navig|car|taxi|batter|cellular|lock|app|grid|mail|envelope|chat|message|comment|"
    r"calendar|event|clock|time|schedule|folder|shuffle|repeat|loop|sun|bright|moon|night|"
    r"plane|flight|gas|fuel|flashlight|fan|snow|globe|earth|world|spin|progress|toggle|switch|"
    r"radio|circle|square|record|stop|crop|rectangle|triangle|^up|^down|next|prev|lens|round"
)

_STYLE = re.compile(
    r"^(baseline|outline|round|sharp|twotone)-|(-(outline|outlined|rounded|sharp|fill|filled|"
    r"line|bold|light|thin|duotone|solid|twotone|regular|12|16|20|24|28|32|48))+$"
)
# Taught apart, so that a silenced bell is never taken for a bell.
_CROSSED_OUT = re.compile(
    r"(bell|notifications?|alert|camera|videocam|video|phone|call|music(-note)?|location|map-pin|"
    r"airplane(mode)?|flashlight|person|heart|star|fan|signal-cellular|battery)-(off|slash|disabled)"
)
_COMPILED = {label: re.compile(pattern) for label, pattern in PATTERNS.items()}


def stem_of(name: str) -> str:
    return _STYLE.sub("", name)


def label_of(icon_set: str, stem: str) -> str | None:
    """The class that an icon teaches; None where it could mislead."""
    if stem in UNUSABLE.get(icon_set, "").split():
        return None
    for label, pattern in _COMPILED.items():
        if pattern.fullmatch(stem):
            return label
    if _CROSSED_OUT.fullmatch(stem):
        return "crossed_out"
    return None if LOOKALIKE.search(stem) else "other"
