"use client";

// `rinpa/react`: the element as a component. A server renders its box and its poster, and the script comes later.

import type { HTMLAttributes, ReactElement, Ref } from "react";
import { createElement, Fragment, useEffect, useImperativeHandle, useRef } from "react";
import type { GardenEventMap, RinpaGarden } from "./element.js";
import type { GardenProps } from "./jsx.js";
import placeholder from "./rinpa.css";
import { type Settings, settingsText } from "./settings.js";

const EVENTS = ["ready", "progress", "warning", "error", "frame"] as const;

type Listener<Type extends keyof GardenEventMap> = ((event: GardenEventMap[Type]) => void) | undefined;

export interface Props extends GardenProps, Omit<HTMLAttributes<RinpaGarden>, "onError" | "onProgress"> {
  settings?: Settings | undefined;
  ref?: Ref<RinpaGarden> | undefined;
  onReady?: Listener<"ready">;
  onProgress?: Listener<"progress">;
  onWarning?: Listener<"warning">;
  onError?: Listener<"error">;
  onFrame?: Listener<"frame">;
}

export function Garden(props: Props): ReactElement {
  const { settings, poster, children, ref, onReady, onProgress, onWarning, onError, onFrame, ...others } = props;
  const element = useRef<RinpaGarden>(null);
  const listeners = useRef<{ [Type in (typeof EVENTS)[number]]?: Listener<Type> }>({});
  useImperativeHandle(ref, () => element.current as RinpaGarden, []);
  useEffect(() => {
    listeners.current = { ready: onReady, progress: onProgress, warning: onWarning, error: onError, frame: onFrame };
  });
  // React adds no listeners to a custom element that a server has rendered.
  useEffect(() => {
    const [garden, life] = [element.current, new AbortController()];
    for (const type of EVENTS) {
      garden?.addEventListener(type, (event) => listeners.current[type]?.(event as never), { signal: life.signal });
    }
    if (garden?.status === "ready") listeners.current.ready?.(new Event("ready"));
    void import("rinpa");
    return () => life.abort();
  }, []);
  return createElement(
    Fragment,
    null,
    createElement("style", { href: "rinpa", precedence: "default" }, placeholder),
    createElement(
      "rinpa-garden",
      { ...others, ref: element, settings: settingsText(settings) || undefined },
      poster && createElement("img", { slot: "poster", src: poster, alt: "" }),
      children,
    ),
  );
}
