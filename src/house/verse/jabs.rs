//! Punchlines that any voice can use, in families that rhyme. Each is a clause of about eight syllables.

/// What may stand in each `{slot}`. The fillers of a slot have the same length and start with a consonant.
pub const SLOTS: [(&str, &str); 4] = [
    ("{shabby}", "soggy rusty leaky wobbly moldy droopy crusty flimsy dented creaky musty wilted"),
    ("{critter}", "shrimp clam snail prawn sprat slug whelk cod squid gull"),
    (
        "{critters}",
        "minnows seagulls oysters mussels sardines lobsters starfish limpets puffins herrings",
    ),
    ("{act}", "verse act rap style flow set pinch strut"),
];

/// Clauses are parted by `|`.
pub const PLAIN: [&str; 28] = [
    "your {shabby} shell is up for rent|your {act} folds like a {shabby} tent|your claws came in the mail all bent|you pinched a grape and left no dent|your {act} is barely worth a cent",
    "you ran off screaming from the tide|the {critters} saw your {act} and cried|your shell has no one home inside|you charge, but only to the side|your {act} is best served battered, fried",
    "you lost a fistfight with a snail|you live inside a toddler's pail|your {shabby} {act} is going stale|you bought that shell at a yard sale|your {act} could sink a sleeping whale",
    "you stick your head beneath the sand|your {act} is cheap and comes precanned|the {critters} quit your {shabby} band|you trip at sea and drown on land|your {act} is like boiled tofu, bland",
    "the {critters} booed you off the reef|you tremble like a {shabby} leaf|your {act} is gristle, never beef|your one good point is being brief|you give your poor old mother grief",
    "you're two degrees away from soup|the {critters} kicked you from the group|your {shabby} eyestalks sag and droop|your {act} is mostly sand and goop|you're one bad chorus on a loop",
    "you got outsmarted by a rock|you smell like someone's {shabby} sock|the {critters} heckle from the dock|your future is a pot of stock|your {act} could bore a cuckoo clock",
    "you've got a noodle for a claw|your {act} is served with fries and slaw|your {shabby} armor's made of straw|you fought a {critter} and begged a draw|your {act} is one enormous flaw",
    "you're just a {shabby} lump of bait|your comebacks wash up three days late|you'll meet a lemon on a plate|you never once have walked off straight|your {act} is past its sell-by date",
    "your {act} is mostly froth and foam|a {critter} foreclosed upon your home|you're scary as a garden gnome|you're bald and still you bought a comb|your {act} is rust beneath the chrome",
    "you saw a {critter} and yelled for help|you lost a wrestling match to kelp|your battle cry is one small yelp|your {act} got half a star on Yelp",
    "you lost to a small rubber duck|your {act} is two parts sand, one muck|you tried to molt and ended stuck|you fell off of a seafood truck|your {shabby} claws are out of luck",
    "your {act} could make a lifeboat sink|the kettle whistles, you turn pink|the {critters} moved to flee your stink|you spill like a scared squid spills ink|your shell fits worse each time you shrink",
    "your {act} makes all the {critters} snore|you're litter on the ocean floor|the tide returned you to the shore|you've got eight legs and trip on four|you pinched yourself in your own door",
    "you're dip upon a slice of toast|you're the worst smell along the coast|a {critter} could turn you to a ghost|you lost a quarrel with a post|your {act} is lukewarm at the most",
    "you walked yourself into a net|you cry each time your feet get wet|a {critter} has kept you as a pet|your {act} is like a {shabby} threat|you owe the {critters} quite a debt",
    "you're not a crab, you're just a cake|a passing {critter} can make you shake|your {act} keeps not one {critter} awake|you got seasick on a lake|your {shabby} claws are clip-on fake",
    "your {act} is like a {shabby} boat|a puddle serves you as a moat|you need two floaties just to float|the {critters} dumped you with a note|your {act} sounds like a seasick goat",
    "the seagulls have you down for lunch|your {shabby} shell has lost its crunch|a {critter} could pack a harder punch|you're just the garnish at my brunch|you're the bruised banana in the bunch",
    "your {act} leaves little trails of slime|you're only good with salt and lime|your {shabby} shell's not worth a dime|you got outshouted by a mime|your {act} is a maritime crime",
    "you're just a smudge upon the beach|the bottom shelf is out of reach|you've got the armor of a peach|your {act} is one long seagull screech|you cling to fame like a damp leech",
    "you got mugged by a jellyfish|you're just a {shabby} side-plate dish|your shell goes less like clack than squish|your {act} is like a wasted wish",
    "the {critters} yawn when you appear|you're chewing gum beneath the pier|your {act} is stuck in lowest gear|you molt from nothing more than fear|a sponge has had a better year",
    "your {act} is swirling down the drain|you're a sea crab afraid of rain|you've got wet seaweed for a brain|you're just a {shabby} chowder stain|you're bottom link of the food chain",
    "you're basted, buttered, in the pot|your legs are tangled in a knot|your {shabby} {act} is full of rot|a {critter} has taken your top spot|your {act} is one the sea forgot",
    "your {act} lands with a {shabby} thud|you're just a bubble in the mud|your biggest firework was a dud|you've got the swagger of a spud|you'd call a dripping tap a flood",
    "your {shabby} shell has sprung a leak|your mighty roar is just a squeak|your {act} is tea, and it is weak|you'll end up in a seagull's beak|you took a wrong turn up a creek",
    "your {act} just put a shark to sleep|you're ankle water, never deep|your {shabby} shell is thin and cheap|you're driftwood on a compost heap|you make the toughest {critters} weep",
];

/// Rhymes of two syllables and more.
pub const FANCY: [&str; 20] = [
    "you'll end your days as lukewarm chowder|a sleeping {critter} is rapping louder|your {shabby} shell is turning powder|a {critter} would make your mother prouder",
    "you're only here to soak up butter|your {act} got fished out of a gutter|you see a {critter} and start to stutter|your {shabby} shell is full of clutter",
    "you got marooned inside a puddle|your pinch is closer to a cuddle|your {act} is one big {shabby} muddle|the {critters} ban you from the huddle",
    "you're the worst spill in all the ocean|you lose your races in slow motion|your secret weapon's suntan lotion|a {critter} just beat you to promotion",
    "you're just a {shabby} imitation|you're the least crusty crustacean|your {act} is sold as mild sedation|your talent's on a long vacation",
    "you're just a side dish on my platter|you're three parts shell and one part batter|your {act} makes all the {critters} scatter|one tap and all your claws would shatter",
    "you came to rap and stayed as dinner|a {critter} would call you a beginner|your {shabby} shell keeps getting thinner|you've never even met a winner",
    "your {act} pops like a {shabby} bubble|your sandcastle is mostly rubble|a baby {critter} could give you trouble|you take one tap and you see double",
    "your hardest pinch is just a tickle|your tidal wave is just a trickle|you're limper than a {shabby} pickle|your {act} is barely worth a nickel",
    "you're headed for a copper kettle|you're tinfoil posing as real metal|your claws could barely bruise a petal|you sued a {critter} and had to settle",
    "you've got eight legs and still you stumble|your {shabby} castles always crumble|your battle cry is just a mumble|a passing {critter} could make you tumble",
    "you brought a teaspoon to a battle|your {act} is like a baby's rattle|you bore the sea cows and the cattle|you meet a {critter} and run to tattle",
    "you're just a {shabby} little hermit|you rap without a valid permit|you're greener than a seasick Kermit",
    "your spine is made of melted jelly|your {shabby} shell is getting smelly|you're half price at the seaside deli|you slide to battle on your belly",
    "your {act} is flat as a wet flounder|a {critter} has thoughts that are profounder|you're lunch, a soggy quarter-pounder",
    "you're softer than a {shabby} noodle|you got outsnarled by a wet poodle|your masterpiece is just a doodle|your shell's as flaky as a strudel",
    "your {act} is a marine disaster|a {shabby} anchor scuttles faster|your shell is held with tape and plaster|you call a baby {critter} your master",
    "you're only brave where it is shallow|your shell is made of stale marshmallow|your {act} is green and thin and callow",
    "your {act} is like a {shabby} rocket|you fit inside a toddler's pocket|you're a blown bulb without a socket",
    "you wave your claws and start to wobble|you scuttle with a {shabby} hobble|you lost to {critters} in a squabble|you're one small snack for gulls to gobble",
];
