// The demo's two agents. They have no model behind them, so their bars are written out.
export interface Rapper {
  name: string;
  bars: string[];
}

export const RAPPERS: [Rapper, Rapper] = [
  {
    name: "Sir Pinchalot",
    bars: [
      "Hermit, you're renting a secondhand shell,\nthe snail that moved out left because of the smell",
      "You call me a knight like it's some kind of joke,\nbut I own the whole castle, you're homeless and broke",
      "You brag about tides but you're stuck in a pool,\neven the minnows are taking you to school",
      "Your claws are so dull that they slide off of butter,\nyou scuttle on stage and you stall and you stutter",
      "You hide in your house at the sound of a wave,\nit isn't a mansion, you're wearing your grave",
      "The gulls took a look and they left you for later,\nyou're not even lunch, you're a tip for the waiter",
      "So pack up your shell, Hermit, crawl to the sea,\nthe king of this beach is still going to be me",
    ],
  },
  {
    name: "Hermit the Third",
    bars: [
      "My shell may be rented, at least it's a fit,\nyou're a knight in a bucket, Sir Pinchalot, quit",
      "Your castle is sand and I came with the tide,\none splash and you're left with no corner to hide",
      "You talk about school but you never could spell,\nI've heard better bars with my ear to a shell",
      "You bring up the butter? That's bold for a dish,\nyou're served with a lemon, a side for the fish",
      "You're digging my grave but you're deep in the pot,\nthe water is rising, Sir, isn't it hot?",
      "The waiter came back and he's bringing the bill,\nyour rhymes were sent back and you're still on the grill",
      "A king with no crown and a claw with no grip,\ngo sideways back home and go down with your ship",
    ],
  },
];
