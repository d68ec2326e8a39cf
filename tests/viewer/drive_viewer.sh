# Uses the viewer on ball.toml, in the current folder, with a display of its own.
set -euo pipefail

farfield view ball.toml --size 160x120 --trace trace.json >log 2>&1 &
viewer=$!
trap 'kill "$viewer" 2>/dev/null || true; cat log' EXIT

eventually() {
  until "$@"; do
    kill -0 "$viewer" && ((SECONDS < 120)) || exit 1
    sleep 0.05
  done
}
prints() { eventually grep --quiet "$1" log; }

window=$(eventually xdotool search --name 'ball.toml - .* fps .* ms/frame')
xdotool windowfocus --sync "$window" windowsize --sync "$window" 128 96
xdotool key i o h w 3 period p
prints 'wrote ball_1.png'

xdotool key ctrl+s
prints 'saved a copy, ball_edited_1.toml'
printf '\n[camra]' >>ball.toml
prints "error: ball.toml:5: unknown key 'camra'"

xdotool key ctrl+q
wait "$viewer"
