/** The game in a notebook. */

import { mountLiveGame } from "./drawer.js";

/** @param {{ model: any, el: HTMLElement }} context */
export function render({ model, el }) {
  const game = mountLiveGame(el, (command) => model.send(command));
  const show = () => game.show(model.get("_view"));
  /** @type {(message: any, buffers?: DataView[]) => void} */
  const receive = (message, buffers) => game.receive(message, buffers?.[0]);
  model.on("change:_view", show);
  model.on("msg:custom", receive);
  show();
  return () => {
    model.off("change:_view", show);
    model.off("msg:custom", receive);
    game.destroy();
  };
}
