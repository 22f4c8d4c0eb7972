// Models made on the spot.

/** A ball as a binary STL, with `2 * rings * rings` triangles. */
export function ball(rings) {
  const count = 2 * rings * rings;
  const bytes = Buffer.alloc(84 + 50 * count);
  bytes.writeUInt32LE(count, 80);
  const point = (ring, step) => {
    const [down, round] = [(Math.PI * (ring + 0.5)) / (rings + 1), (2 * Math.PI * (step % rings)) / rings];
    return [Math.sin(down) * Math.cos(round), Math.cos(down), Math.sin(down) * Math.sin(round)];
  };
  for (let triangle = 0; triangle < count; triangle++) {
    const [ring, step] = [Math.floor(triangle / 2 / rings), Math.floor(triangle / 2) % rings];
    const third = triangle % 2 ? point(ring + 1, step + 1) : point(ring, step);
    const [first, second] = [point(ring, step + 1), point(ring + 1, step)];
    const corners = triangle % 2 ? [first, third, second] : [first, second, third];
    for (const [index, value] of corners.flat().entries()) {
      bytes.writeFloatLE(value, 96 + 50 * triangle + 4 * index);
    }
  }
  return bytes;
}

/** An upright square with a texture, as an OBJ file and its MTL file. */
export function poster(mtlName, textureName) {
  const corners = "v -1 0 0\nv 1 0 0\nv 1 2 0\nv -1 2 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1";
  return {
    obj: `mtllib ${mtlName}\n${corners}\nusemtl paper\nf 1/1 2/2 3/3 4/4\n`,
    mtl: `newmtl paper\nmap_Kd ${textureName}\n`,
  };
}
