#!/usr/bin/env bash
# Rebuilds the two fonts. It needs fonttools, and Debian's fonts-roboto-unhinted and fonts-noto-cjk.
set -euo pipefail
cd "$(dirname "$0")"
lean=(--no-hinting --layout-features= --notdef-outline --name-IDs='*')

pyftsubset /usr/share/fonts/truetype/roboto/unhinted/RobotoTTF/Roboto-Regular.ttf "${lean[@]}" \
  --unicodes=20-21F,370-45F,490-491,1E00-1EFF,2010-203A,20AC,2122,2212 --output-file=alphabets.ttf

# GB 2312's punctuation and its first level: the 3,755 commonest simplified characters.
common=$(python3 -c '
rows = (0xA1, 0xA3, *range(0xB0, 0xD8))
print("".join(bytes([r, c]).decode("gb2312", "ignore") for r in rows for c in range(0xA1, 0xFF)))')
pyftsubset /usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc --font-number=2 "${lean[@]}" \
  --unicodes=20-FF,2010-2026,20AC,2212 --text="$common" --output-file=chinese.otf
