import { argv, stdout } from "node:process";
import { bold } from "@example/colours";

const [berth = "all"] = argv.slice(2);
stdout.write(`${bold("Berths:")} ${berth}\n`);
