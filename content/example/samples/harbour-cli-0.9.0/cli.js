import { argv, stdout } from "node:process";

const [berth = "all"] = argv.slice(2);
stdout.write(`Berths: ${berth}\n`);
