#!/usr/bin/env bash
# Loads an exported mod in the unmodified game, with no network, and takes a screenshot.
# It fails if the game logs an error or a warning. It needs Debian's 0ad, xvfb and imagemagick.
#
#   scripts/prove-0ad.sh MOD_FOLDER SCREENSHOT.png [SCENARIO]
#
# PYROGENESIS names the game's program, ZOOM the camera's distance, and WAIT the seconds that it gets to load its textures.
set -euo pipefail

mod=$(realpath "$1")
screenshot=$2
name=$(sed -n 's/^ *"name": "\(.*\)",$/\1/p' "$mod/mod.json")
home=$(mktemp -d)
game='' screen=''
# The game ignores a polite signal.
trap '{ kill -KILL $game || true; kill $screen || true; wait; } 2>/dev/null; rm -rf "$home"' EXIT

mkdir -p "$home/.local/share/0ad/mods" "$home/.config/0ad/config"
cp -r "$mod" "$home/.local/share/0ad/mods/$name"
cat >"$home/.config/0ad/config/user.cfg" <<CONFIG
windowed = "true"
xres = "1600"
yres = "900"
postproc = "false"
shadows = "true"
shadowquality = "2"
shadowpcf = "true"
view.zoom.min = "10"
view.zoom.default = "${ZOOM:-36}"
view.rotate.x.min = "10"
view.rotate.x.default = "20"
pauseonfocusloss = "false"
adaptivefps.session = "5"
CONFIG

Xvfb -displayfd 3 -screen 0 1600x900x24 -nolisten tcp 3>"$home/display" 2>/dev/null &
screen=$!
until [ -s "$home/display" ]; do sleep 0.2; done
DISPLAY=":$(cat "$home/display")"
export DISPLAY

# The game refuses to run as root.
offline=(unshare --net --map-current-user)
if [ "$(id -u)" = 0 ]; then
	chown -R nobody "$home"
	offline=(unshare --net setpriv --reuid=nobody --regid=nogroup --clear-groups)
fi
env -u XDG_DATA_HOME -u XDG_CONFIG_HOME -u XDG_CACHE_HOME -u XDG_STATE_HOME HOME="$home" \
	"${offline[@]}" "${PYROGENESIS:-/usr/games/pyrogenesis}" \
	-mod=public "-mod=$name" -quickstart -nosound "-autostart=scenarios/${3:-$name}" -autostart-player=-1 >"$home/output" 2>&1 &
game=$!

# The log says that the game has started while the grey loading screen is still up, so look for the ground too.
drawn() {
	grep -q "GAME STARTED" "$home/output" && import -window root "$screenshot" &&
		[ "$(convert "$screenshot" -crop 100x100+20+700 -colorspace HSL -format '%[fx:mean.g>0.1]' info:)" = 1 ]
}
for _ in $(seq 100); do
	if drawn || ! kill -0 "$game" 2>/dev/null; then break; fi
	sleep 3
done
sleep "${WAIT:-20}"

if ! drawn || ! kill -0 "$game" 2>/dev/null; then
	tail -n 20 "$home/output"
	echo "The game did not draw the map, or did not keep running." >&2
	exit 1
fi
if grep -E "^(ERROR|WARNING):" "$home/output" | grep -v "graphics driver"; then
	exit 1
fi
echo "The game drew $name with no errors or warnings. Compare $screenshot with: patina render SOURCE --condition all"
