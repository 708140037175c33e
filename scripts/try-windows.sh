#!/usr/bin/env bash
# Runs the Windows zip's commands under Wine 10 or later, and compares their
# work with the Linux build's. Wine's OpenGL needs a display: xvfb-run will do.
#   scripts/try-windows.sh dist/patina-VERSION-windows-amd64.zip ./patina
set -euo pipefail
zip=$(realpath "${1:?the Windows zip}")
linux=$(realpath "${2:?the Linux executable}")
work=$(mktemp -d)
export WINEPREFIX=$work/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe=' LC_ALL=C.UTF-8
trap 'wineserver -w; rm -rf "$work"' EXIT
cd "$work"
unzip -qj "$zip" '*/patina.exe'
wineboot --init 2>/dev/null

windows() { wine patina.exe "$@" </dev/null; }

# exits STATUS ARGUMENTS...
exits() {
	local status=0
	windows "${@:2}" 2>complaint.txt || status=$?
	[[ $status == "$1" ]] && grep -q '^patina: ' complaint.txt
}

trap 'echo "Failed at line $LINENO" >&2' ERR
[[ $(windows --version) == "$("$linux" --version)" ]]
exits 1 export 'C:\missing.glb' -o out
exits 2 nonsense

# Past Windows' old limit of 260 letters, and not ASCII.
folder="Ünï 日本/$(printf 'long name %03d/' {1..20})"
drive="C:\\${folder//\//\\}"
windows new sample -o "${drive}shrine.patina" --resolution 128
for target in dds png gltf 0ad godot unity unreal quake; do
	"$linux" export "wine/drive_c/${folder}shrine.patina" -o "linux/$target" --target $target >/dev/null
	windows export "$drive*.PATINA" -o "$drive$target" --target $target >/dev/null
	diff -r "linux/$target" "wine/drive_c/$folder$target"
done

windows render sample -o shrine.png --size 320x180 --samples 1
[[ -s shrine.png ]]
echo "The commands work under $(wine --version), and every target's files equal Linux's."
