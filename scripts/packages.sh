# shellcheck shell=bash disable=SC2034
# What the scripts share: finding Go, and installing Debian and Ubuntu packages.

window_packages=(libgl1 libgl1-mesa-dri libglx-mesa0 libx11-6 libxcursor1 libxext6 libxi6 libxinerama1 libxrandr2 libxrender1 xclip)
gtk_packages=(gcc libc6-dev pkg-config libgtk-3-dev)

say() { printf '%s\n' "$*" >&2; }

need_go() {
	command -v go >/dev/null && return
	say "Go is not installed; get Go 1.26 or later from https://go.dev/dl/"
	exit 2
}

# install_packages NAME... installs those that are missing. Where it cannot, it
# says so and carries on: Beamscope builds and runs with Go alone.
install_packages() {
	command -v apt-get >/dev/null && command -v dpkg-query >/dev/null || return 0
	local name missing=() as_root=()
	for name; do
		dpkg-query -W -f '${Status}\n' "$name" 2>/dev/null | grep 'ok installed' >/dev/null || missing+=("$name")
	done
	((${#missing[@]})) || return 0
	if ((EUID != 0)); then
		if ! command -v sudo >/dev/null; then
			say "Carrying on without some packages. As root, run: apt-get install ${missing[*]}"
			return 0
		fi
		as_root=(sudo)
	fi
	say "Installing ${missing[*]}"
	local apt=("${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=120)
	"${apt[@]}" update >&2 || true # one dead source need not stop the install
	"${apt[@]}" install -y --no-install-recommends "${missing[@]}" >/dev/null ||
		say "Carrying on without some packages. As root, run: apt-get install ${missing[*]}"
}

# build_tags prints the tags that this machine can build with: gtk gives native file dialogs on Linux.
build_tags() {
	if [[ $(go env GOOS) == linux && $(go env CGO_ENABLED) == 1 ]] && pkg-config --exists gtk+-3.0 2>/dev/null; then
		echo gtk
	fi
}
