export const COMMAND = "harbour";
