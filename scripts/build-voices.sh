#!/usr/bin/env bash
# Rebuilds data/voices/ from Flite's source. The result is committed, so nobody else needs these, from Debian 12:
#   apt-get install clang lld wasi-libc libclang-rt-dev-wasm32
source "$(dirname "$0")/setup.sh"

SOURCE=http://deb.debian.org/debian/pool/main/f/flite/flite_2.2.orig.tar.gz
SHA256=ab1555fe5adc3f99f1d4a1a0eb1596d329fd6d74f1464a0097c81f53c0cf9e5c
root="$PWD"
work="$(mktemp -d)"
trap 'rm -rf "$work"' EXIT
cd "$work"

curl --fail --silent --show-error --location "$SOURCE" --output flite.tar.gz
sha256sum --check --quiet <<<"$SHA256 flite.tar.gz"
tar --extract --strip-components=1 --file flite.tar.gz
# The voices' 16-bit parameters are rounded to 8 bits, which halves the download.
perl -i -pe 's/\d+/$& & 0xff00 | 0x80/ge if /^ \d+, .*};$/' lang/cmu_us_*/*_single_params.c

compile() {
  clang --target=wasm32-wasi -O2 -w -DDIE_ON_ERROR -Djmp_buf=int -DCST_NO_SOCKETS \
    -Iinclude -Isrc/cg -Ilang/usenglish -Ilang/cmulex "$@"
}

# The linker keeps only what is called.
compile -c src/{hrg,lexicon,regex,stats,wavesynth}/*.c src/audio/au_streaming.c \
  src/cg/cst_{mlpg,mlsa,spamf0,vc}.c src/speech/cst_{lpcres,track,wave}.c \
  src/synth/{flite,cst_{ffeatures,phoneset,synth,utt_utils,voice}}.c \
  src/utils/cst_{alloc,endian,error,features,file_stdio,mmap_none,string,tokenstream,val*,wchar}.c \
  lang/usenglish/*.c lang/cmulex/cmu_{lts_rules,lts_model,lex,lex_entries,lex_data,postlex}.c

for voice in awb rms slt; do
  compile -mexec-model=reactor -Wl,--strip-all,--stack-first,-z,stack-size=1048576 \
    "-DVOICE=register_cmu_us_$voice" "$root/web/sound/speech/flite.c" "lang/cmu_us_$voice"/*.c ./*.o \
    -o "$voice.wasm"
  gzip --best --no-name <"$voice.wasm" >"$root/data/voices/$voice.wasm.gz"
done
cp COPYING "$root/data/licences/flite.txt"
cp /usr/share/doc/wasi-libc/copyright "$root/data/licences/wasi-libc.txt"
