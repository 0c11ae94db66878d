#!/bin/sh
# Adds Regression Lab, from where it now lies, to this user's menu, and opens .linreg files with it.
# `install.sh --remove` undoes that.
set -eu

here=$(cd "$(dirname "$0")" && pwd)
data=${XDG_DATA_HOME:-$HOME/.local/share}
entry=$data/applications/linreg-gui.desktop
icon=$data/icons/hicolor/scalable/apps/linreg-gui.svg
file_type=$data/mime/packages/linreg-gui.xml

mkdir -p "${entry%/*}" "${icon%/*}" "${file_type%/*}"
case ${1:-} in
"")
  # A desktop entry escapes a quoted path twice: as an argument, then as a value.
  program=$(printf '%s' "${here%/*}/linreg-gui" | sed 's/["`$\\]/\\&/g; s/\\/\\\\/g; s/%/%%/g')
  { grep -v '^Exec=' "$here/linreg-gui.desktop" && printf 'Exec="%s" %%f\n' "$program"; } >"$entry"
  # Not cp, which would pass on the permissions of a read-only disk.
  cat "$here/linreg-gui.svg" >"$icon"
  cat "$here/linreg-gui.xml" >"$file_type"
  echo "Regression Lab is in your menu. If you move its folder, run this again."
  ;;
--remove)
  rm -f "$entry" "$icon" "$file_type"
  echo "Regression Lab is no longer in your menu."
  ;;
*)
  echo "Usage: install.sh [--remove]" >&2
  exit 2
  ;;
esac

if command -v update-mime-database >/dev/null; then update-mime-database "$data/mime"; fi
if command -v update-desktop-database >/dev/null; then update-desktop-database "${entry%/*}"; fi
