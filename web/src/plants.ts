// Where the built-in plants' files are. A garden fetches only those that it shows.

/** Bundlers find the files by this spelling. The query stops Vite from copying such small ones into the script. */
export function plantAddresses(): Record<string, string> {
  return {
    iris: new URL("./plants/iris.toml?no-inline", import.meta.url).href,
    hollyhock: new URL("./plants/hollyhock.toml?no-inline", import.meta.url).href,
    chrysanthemum: new URL("./plants/chrysanthemum.toml?no-inline", import.meta.url).href,
    peony: new URL("./plants/peony.toml?no-inline", import.meta.url).href,
    poppy: new URL("./plants/poppy.toml?no-inline", import.meta.url).href,
    lily: new URL("./plants/lily.toml?no-inline", import.meta.url).href,
    hydrangea: new URL("./plants/hydrangea.toml?no-inline", import.meta.url).href,
    pampas: new URL("./plants/pampas.toml?no-inline", import.meta.url).href,
    fern: new URL("./plants/fern.toml?no-inline", import.meta.url).href,
    rose: new URL("./plants/rose.toml?no-inline", import.meta.url).href,
    dahlia: new URL("./plants/dahlia.toml?no-inline", import.meta.url).href,
    plumeria: new URL("./plants/plumeria.toml?no-inline", import.meta.url).href,
    "bush-clover": new URL("./plants/bush-clover.toml?no-inline", import.meta.url).href,
    bulrush: new URL("./plants/bulrush.toml?no-inline", import.meta.url).href,
    "bamboo-grass": new URL("./plants/bamboo-grass.toml?no-inline", import.meta.url).href,
    dandelion: new URL("./plants/dandelion.toml?no-inline", import.meta.url).href,
    sedge: new URL("./plants/sedge.toml?no-inline", import.meta.url).href,
    cherry: new URL("./plants/cherry.toml?no-inline", import.meta.url).href,
    plum: new URL("./plants/plum.toml?no-inline", import.meta.url).href,
    pine: new URL("./plants/pine.toml?no-inline", import.meta.url).href,
    willow: new URL("./plants/willow.toml?no-inline", import.meta.url).href,
    bamboo: new URL("./plants/bamboo.toml?no-inline", import.meta.url).href,
    maple: new URL("./plants/maple.toml?no-inline", import.meta.url).href,
    camellia: new URL("./plants/camellia.toml?no-inline", import.meta.url).href,
    ivy: new URL("./plants/ivy.toml?no-inline", import.meta.url).href,
    wisteria: new URL("./plants/wisteria.toml?no-inline", import.meta.url).href,
    "morning-glory": new URL("./plants/morning-glory.toml?no-inline", import.meta.url).href,
    "climbing-rose": new URL("./plants/climbing-rose.toml?no-inline", import.meta.url).href,
    tendril: new URL("./plants/tendril.toml?no-inline", import.meta.url).href,
  };
}
