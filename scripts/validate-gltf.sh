#!/usr/bin/env bash
# Exports the samples, and the corpus's glTF models if there is a corpus, and
# passes every GLB through Khronos's validator.
set -euo pipefail
cd "$(dirname "$0")/.."

command -v npm >/dev/null || scripts/install-packages.sh validate

version=2.0.0-dev.3.10
tools=$PWD/.tools/gltf-validator-$version
[[ -d $tools/node_modules ]] || npm install --silent --no-audit --no-fund --prefix "$tools" "gltf-validator@$version"

out=$(mktemp -d)
trap 'rm -rf "$out"' EXIT
go build -o "$out/patina" .

shopt -s globstar nullglob
sources=(sample ball)
[[ -z ${PATINA_CORPUS:-} ]] || sources+=("$PATINA_CORPUS"/files/meshes/gltf/**/*.{gltf,glb})
small=(--resolution 128)
"$out/patina" export "${sources[@]}" "${small[@]}" --target gltf -o "$out/gltf" >/dev/null
"$out/patina" export cube "${small[@]}" --target gltf -o "$out/extensions" \
	--set shader=glass --set gloss=0.3 --set purity=0.8 --set agedcolor=1 --set ageing=1 \
	--set 'emission=#ff8000' --set emission_max=4 >/dev/null
for target in png unity; do
	"$out/patina" export sample "${small[@]}" --target $target -o "$out/$target" >/dev/null
done

NODE_PATH=$tools/node_modules node scripts/validate-gltf.js "$out"/**/*.glb

if command -v blender >/dev/null; then
	blender --background --factory-startup --python-exit-code 1 --python scripts/blender/round_trip.py -- "$out/patina" | grep facts
fi
