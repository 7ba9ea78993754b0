import { stdout } from "node:process";

stdout.write("Thank you for installing harbour.\n");
