/* The example's use of this package is type-checked with nothing installed, so three.js is `any`. */
declare module "three";
