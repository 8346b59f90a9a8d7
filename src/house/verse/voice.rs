//! The six styles. In each list, `|` parts the phrases.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Voice {
    Pirate,
    Royal,
    Street,
    Nerd,
    Grandma,
    Poet,
}

pub(super) struct Phrasebook {
    /// Line openings that throw the opponent's `{word}` back. It may be singular or plural.
    pub answers: &'static str,
    /// Line openings that answer nothing.
    pub boasts: &'static str,
    /// Families of punchlines, as in `jabs`.
    pub jabs: [&'static str; 4],
    /// Words that this voice says its own way.
    pub accent: &'static [(&'static str, &'static str)],
}

impl Voice {
    pub const ALL: [Voice; 6] =
        [Voice::Pirate, Voice::Royal, Voice::Street, Voice::Nerd, Voice::Grandma, Voice::Poet];

    pub(super) fn phrasebook(self) -> &'static Phrasebook {
        match self {
            Voice::Pirate => &PIRATE,
            Voice::Royal => &ROYAL,
            Voice::Street => &STREET,
            Voice::Nerd => &NERD,
            Voice::Grandma => &GRANDMA,
            Voice::Poet => &POET,
        }
    }
}

const PIRATE: Phrasebook = Phrasebook {
    answers: "I plundered your {word}, and|Your {word}? Overboard! Now|Avast with the {word}, for|I buried your {word}, and|\
        You brag of your {word}, but|My parrot ate your {word}, and|I'll scuttle your {word}, for|Go stow your {word}, matey,|\
        I traded your {word}, since|A pox on your {word}, for|Hand over the {word}, mate,|My crew sank your {word}, and",
    boasts: "I've sailed the seven seas, while|Ahoy, you little swab,|I'm captain of this cove, and|Now shiver my timbers,|\
        My cannons never miss, but|I wrestle with krakens,|By Davy Jones's beard,|I fly the skull and bones, while|\
        Sit down, you landlubber,|My hold is full of gold, but|I spied it from the mast:|The whole galley knows it:",
    jabs: [
        "you'd trip and fail to walk the plank|your ship was docked and still it sank|your treasure map is wholly blank|the ship's cat holds a higher rank",
        "you're only fit to mop my deck|your flagship is a {shabby} wreck|you pay your ransom with a check|through my best spyglass you're a speck",
        "you dug all year and found no treasure|your loot is far too small to measure|I'll sink your dinghy at my leisure|marooning you will be a pleasure",
        "you're seasick even when at anchor|you steer like a blindfolded tanker|you're less a pirate than a banker",
    ],
    accent: &[("your", "yer"), ("Your", "Yer"), ("you", "ye"), ("You", "Ye")],
};

const ROYAL: Phrasebook = Phrasebook {
    answers: "We have taxed your {word}, and|Your {word}? How common. And|We banish your {word}, for|Guards, seize the {word}! Frankly,|\
        Our butler scorns your {word}, and|You offer your {word}? But|Do remove your {word}, for|One yawns at your {word}, since|\
        The crown claims your {word}, and|Our corgis chewed your {word}, and|We outlaw your {word}, for|How quaint, your {word}! Sadly,",
    boasts: "We are not much amused:|By our royal decree,|Now curtsy, little serf, for|We rule the seven reefs, while|\
        The palace is agreed:|Our blood is ocean blue, but|Let the heralds proclaim:|We dine on pearls at noon, while|\
        Kneel before your monarch, for|It pains the court to say|Our portrait's on the coins, while|Sound the golden trumpets, for",
    jabs: [
        "you wear a bottle cap for crown|you're hired as the palace clown|your kingdom is a one-{critter} town|you're lint upon the royal gown",
        "a {shabby} bucket is your throne|your coat of arms is out on loan|you're crumbs beneath the royal scone|your loyal subjects are one stone",
        "you're a most underwhelming peasant|your {act} is thoroughly unpleasant|you've all the valor of a pheasant|your exit is our favorite present",
        "you failed the test to be our jester|your {shabby} verses sit and fester|your royal robe is polyester",
    ],
    accent: &[],
};

const STREET: Phrasebook = Phrasebook {
    answers: "I pawned off your {word}, and|You flexing your {word}? Man,|Nobody bought your {word}, 'cause|Miss me with the {word}, kid,|\
        I towed away your {word}, and|Big talk on your {word}, but|You rented your {word}, and|I tagged up your {word}, now|\
        The block clowned your {word}, 'cause|Put down the {word}, homie,|I ran off with your {word}, and|Still pushing your {word}? Kid,",
    boasts: "I run the whole boardwalk,|Straight out of the rock pool,|My claws are dripping ice, while|The word on the wharf is|\
        I'm heavy on the block, but|Somebody cut the beat, 'cause|I came up from the mud, while|Step back from the mic, 'cause|\
        I'm stacking sand dollars,|My speakers shake the pier, but|Go and ask the corner:|I'm sideways with the swag, while",
    jabs: [
        "your mixtape's used to prop a chair|your concert had one {critter} in there|your sneakers aren't a matching pair|you came to fight and lost to air",
        "you trip and tumble off the beat|you need a map of your own street|your mother's in the only seat|your chain came with a gift receipt",
        "your album only made a dollar|your mommy irons your popped collar|you whisper when you try to holler",
        "you're less a rapper than a wrapper|your fan club is a single snapper|your crowd is one sarcastic clapper",
    ],
    accent: &[
        ("going", "goin'"),
        ("getting", "gettin'"),
        ("rapping", "rappin'"),
        ("flexing", "flexin'"),
    ],
};

const NERD: Phrasebook = Phrasebook {
    answers: "I debugged your {word}, and|Your {word}? Citation, please:|I measured your {word}, and|My lab tested your {word}:|\
        I plotted your {word}, and|Error: {word} not found, and|Peer review failed your {word}, and|I deleted your {word}, since|\
        You cite your {word}, and yet|I ran scans on your {word}:|Let's unplug your {word}, since|I rounded down your {word}, and",
    boasts: "According to my charts,|I've run the numbers twice:|My thesis clearly shows|I rhyme in binary, while|\
        Under my microscope,|Let me push up my specs:|It's simple arithmetic:|The data are all in:|\
        I compile at light speed, while|See figure number nine:|My brain has sixteen cores, but|With zero room for doubt,",
    jabs: [
        "your {act} is undocumented code|your punchlines take a week to load|you're always stuck in airplane mode|you've got the bandwidth of a toad",
        "your {act} is one long software bug|your fix is pulling out the plug|you've got the clock speed of a slug|your proof is just a {shabby} shrug",
        "your talent is a tiny fraction|you only add up by subtraction|your {act} gets zero net reaction|your eight legs still can't get traction",
        "your {act} is a divide by zero|you're more a footnote than a hero|you fiddle worse than poor old Nero",
    ],
    accent: &[],
};

const GRANDMA: Phrasebook = Phrasebook {
    answers: "I knitted your {word}, dear, and|Such fuss for your {word}, but|Go tidy your {word}, love,|Who bought you your {word}? Dear,|\
        I mended your {word}, but|Don't wave your {word} at me,|I'm keeping your {word}, since|Oh, bless your {word}, sweetie,|\
        I dusted your {word}, and|No {word} before supper!|I pickled your {word}, pet,|Put down the {word}, poppet,",
    boasts: "Now sit up straight, my dear,|I say this out of love:|I told my bingo club|I've buried tougher crabs, and|\
        Let Nana find her specs:|Oh, bless your little heart,|I'm ninety-seven, but|Come have a butterscotch, for|\
        I phoned your mother, and|I rap with two new hips, while|Go put a sweater on, for|I hate to gossip, but",
    jabs: [
        "you're cranky and you need a nap|you once threw up upon my lap|you still need help to tie your cap|my teapot does a better rap",
        "you're crumbs left over from my pie|your {act} is like my fruitcake, dry|my knitting circle made you cry|your manners make the doilies sigh",
        "you've got the menace of a kitten|your claw would fit a baby mitten|my grocery list is better written",
        "you're flatter than a {shabby} muffin|you're Sunday roast without the stuffin'|you got sent crying by a puffin",
    ],
    accent: &[],
};

const POET: Phrasebook = Phrasebook {
    answers: "Alas for your {word}, for|You sing of your {word}, yet|I weep for your {word}, since|The moon mocks your {word}, and|\
        An ode to your {word}? No:|Farewell to your {word}, for|My quill drowns your {word}, and|Time withers your {word}, and|\
        Speak not of your {word}, for|The muses fled your {word}, and|O, pity your {word}, for|I dreamed of your {word}, but",
    boasts: "I wander like a cloud, while|The willows whisper it:|Beneath the silver moon,|My ink is made of storms, but|\
        O, tragedy of tides,|Let nightingales lament, for|I carve it on the cliffs:|As autumn chills the bay,|\
        The stars have spelled it out:|My sonnets stir the deep, while|Hark, how the breakers sigh:|In sorrow I must write",
    jabs: [
        "you're but a smudge upon my page|your {act} has curdled with its age|the curtain flees you on the stage|you're a damp sparrow in a cage",
        "you're all the thorn and not the rose|your finest verse is {shabby} prose|the very dawn must hold its nose|you make the patient lilies doze",
        "you're just a typo in my sonnet|you're a dead bee inside a bonnet|your stanzas fizzle like a comet",
        "you're but a damp and stubby candle|a haiku's more than you can handle|your meter flaps like a lost sandal|your {act} is a poetic scandal",
    ],
    accent: &[],
};
