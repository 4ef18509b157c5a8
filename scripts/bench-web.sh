# shellcheck shell=bash
# The part of ./bench that prints the tables of docs/web.md.

# psnr A.png B.png
psnr() { printf '%.1f' "$(compare -metric PSNR "$1" "$2" null: 2>&1 || true)"; }

# reported FILE EXPRESSION: a figure from what view-pages.js printed, which is called "it".
reported() { node -p "const it = JSON.parse(fs.readFileSync('$1')); if (it.problems.length) throw it.problems; $2"; }

# validated FILE.glb: the validator's number of errors.
validated() {
  node -e 'require("gltf-validator").validateBytes(fs.readFileSync(process.argv[1]))
    .then((report) => console.log(report.issues.numErrors))' "$1"
}

web_city() {
  local city camera name ours theirs
  city=$(scene city-10000)
  "${root:?}/diorama" export "$city" --preset web -o "${work:?}/slim.glb" >&2
  "$root/diorama" export "$work/slim.glb" -o "$work/unpacked.glb"
  gltfpack -cc -mi -i "$city" -o "$work/gltfpack.glb"
  ours=$(stat -c %s "$work/slim.glb") theirs=$(stat -c %s "$work/gltfpack.glb")
  heading 'source, bytes' 'web preset' gltfpack ratio "validator's errors" 'the same, unpacked'
  row "$(stat -c %s "$city")" "$ours" "$theirs" "$(node -p "($ours / $theirs).toFixed(2)")" \
    "$(validated "$work/slim.glb")" "$(validated "$work/unpacked.glb")"

  cp "$city" "$work/source.glb"
  "$root/diorama" export "$city" --preset web --no-instancing --no-compress -o "$work/source/index.html" >&2
  "$root/diorama" export "$city" --preset web -o "$work/slim/index.html" >&2
  for name in source slim; do "$root/scripts/view-pages.js" "$work/$name/index.html" >"$work/$name.json"; done
  heading camera 'PSNR in Diorama, dB' 'in three.js' 'draw calls, source' 'web preset'
  for camera in overview street; do
    for name in source slim; do
      "$root/diorama" render "$work/$name.glb" -o "$work/$name.png" --camera $camera --size 640x400 --detail full
    done
    row $camera "$(psnr "$work"/{source,slim}.png)" "$(psnr "$work"/{source,slim}-$camera.png)" \
      "$(reported "$work/source.json" "it.views.$camera.calls")" "$(reported "$work/slim.json" "it.views.$camera.calls")"
  done
}

web_gallery() {
  local gallery=${scenes:?}/gallery-3000.glb run seconds peak
  if [[ ! -f $gallery ]]; then
    say 'making gallery-3000'
    measure Galleries 3000 "$gallery"
  fi
  for run in first again; do
    XDG_CACHE_HOME=$work/cache /usr/bin/time -f '%e %M' -o "$work/$run" \
      "$root/diorama" export "$gallery" --preset web -o "$work/gallery/index.html" >&2
  done
  read -r seconds peak <"$work/first"
  "$root/scripts/view-pages.js" "$work/gallery/index.html" >"$work/gallery.json"
  heading 'source, MB' 'folder, MB' 'export, s' 'peak, MiB' 'again, s' 'textures in Chromium, MB' 'draw calls'
  row $(($(stat -c %s "$gallery") / 1000000)) $(($(du -sb "$work/gallery" | cut -f1) / 1000000)) \
    "${seconds%.*}" $((peak / 1024)) "$(cut -d' ' -f1 "$work/again")" \
    "$(reported "$work/gallery.json" 'Math.round(it.textureBytes / 1e6)')" \
    "$(reported "$work/gallery.json" it.views.Orbit.calls)"
}

web() {
  web_city
  web_gallery
}
