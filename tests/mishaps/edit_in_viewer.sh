# Sourced, it opens probes/ball.toml on a display of its own, and leaves an unsaved edit in it.
# $viewer and $server are the two processes.
Xvfb -displayfd 3 -screen 0 640x480x24 -noreset 3>display 2>/dev/null &
server=$!
trap 'kill $server $viewer 2>/dev/null; cat log' EXIT
eventually test -s display
DISPLAY=:$(cat display)
export DISPLAY

cp probes/ball.toml original.toml
preload env GPU_LOST_IF=reset farfield view probes/ball.toml --size 400x220 --out shots >log 2>&1 &
viewer=$!
eventually grep --quiet --no-messages 'H lists' log
window=$(eventually xdotool search --name 'ball.toml - .*Farfield')

# A screenshot shows that the viewer has dealt with all that came before.
shots=0
after() {
  xdotool "$@" key p || exit
  eventually test -e "shots/ball_$((++shots)).png"
}
after windowfocus --sync "$window" key w i
after mousemove --window "$window" 200 88 click 1  # camera
after mousemove --window "$window" 90 141 click 1  # Keep this view
