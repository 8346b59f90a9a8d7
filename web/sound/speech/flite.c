// Flite in two steps, so that flite.ts can set the rhythm between them. scripts/build-voices.sh
// compiles this once for each VOICE. An instance says one line and is dropped, so nothing is freed.
#include "flite.h"
// Its steps are private to this file of Flite's.
#include "cst_cg.c"

#define EXPORT(name) __attribute__((export_name(name)))
#define MOST_FRAMES 2000

enum { PAUSE, CONSONANT, WEAK_VOWEL, STRESSED_VOWEL };

cst_voice *VOICE(const char *folder);
__attribute__((import_module("env"), import_name("onPhone")))
void on_phone(int token, int kind, int end_frame);

static char text[512];
static cst_cg_db model;
/* A frame is 5 ms of speech: its pitch, its spectrum and how breathy it is. */
static cst_track *natural, *natural_breath, *chosen, *chosen_breath;

static int kind_of(const cst_item *phone) {
  if (cst_streq(item_name(phone), "pau")) return PAUSE;
  if (cst_streq(ffeature_string(phone, "ph_vc"), "-")) return CONSONANT;
  int is_stressed = ffeature_int(phone, "R:SylStructure.parent.stress") &&
      cst_streq(ffeature_string(phone, "R:SylStructure.parent.parent.R:Word.gpos"), "content");
  return is_stressed ? STRESSED_VOWEL : WEAK_VOWEL;
}

static cst_track *empty_like(const cst_track *track) {
  cst_track *empty = new_track();
  cst_track_resize(empty, MOST_FRAMES, track->num_channels);
  empty->times[1] = model.frame_advance;
  empty->num_frames = 0;
  return empty;
}

static float *append(cst_track *to, const cst_track *from, int frame) {
  return memcpy(to->frames[to->num_frames++], from->frames[frame], sizeof(float) * to->num_channels);
}

EXPORT("text") char *text_buffer(void) { return text; }

/* Works out how the text would be said, and reports each phone with the place of its token. */
EXPORT("pronounce") void pronounce(void) {
  cst_voice *voice = VOICE(NULL);
  feat_remove(voice->features, "wave_synth_func");
  cst_utterance *line = new_utterance();
  utt_set_input_text(line, text);
  utt_synth(utt_init(line, voice));
  cg_predict_params(cg_make_params(cg_make_hmmstates(line)));
  model = *val_cg_db(utt_feat_val(line, "cg_db"));
  natural = mlpg(val_track(utt_feat_val(line, "param_track")), &model);
  natural_breath = val_track(utt_feat_val(line, "str_track"));
  chosen = empty_like(natural);
  chosen_breath = empty_like(natural_breath);

  int place = 0;
  for (cst_item *token = utt_rel_head(line, "Token"); token; token = item_next(token))
    item_set_int(token, "place", place++);
  for (cst_item *phone = utt_rel_head(line, "Segment"); phone; phone = item_next(phone))
    on_phone(ffeature_int(phone, "R:SylStructure.parent.parent.R:Token.parent.place"),
             kind_of(phone), item_feat_float(phone, "end") / model.frame_advance);
}

/* As a multiple of the speaker's usual pitch. It is 0 where the sound has none. */
EXPORT("pitchOf") float pitch_of(int frame) { return natural->frames[frame][0] / model.f0_mean; }

/* Adds a frame of the natural speech to what will be said. */
EXPORT("choose") void choose(int frame, float hertz, float gain) {
  if (chosen->num_frames == MOST_FRAMES) return;
  float *added = append(chosen, natural, frame);
  added[0] = hertz;
  added[1] += log(gain);
  append(chosen_breath, natural_breath, frame);
}

/* Gives 80 samples for each chosen frame but the first, and forgets those frames.
   A `throat` above 0 sounds like a larger speaker. */
EXPORT("say") short *say(float throat) {
  cst_cg_db sized = model;
  sized.mlsa_alpha += throat;
  // Flite's samples wrap round if they overflow.
  sized.gain = 0.5;
  cst_wave *wave = mlsa_resynthesis(chosen, chosen_breath, &sized, NULL, 0);
  chosen->num_frames = chosen_breath->num_frames = 0;
  return wave->samples;
}
