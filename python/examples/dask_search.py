"""Spread a search over a local Dask cluster, and add the censuses up: python dask_search.py FILE"""

import sys

from distributed import Client, LocalCluster

import life

PARTS, SOUPS_EACH = 8, 250


def part(index: int) -> life.Census:
    return life.search(SOUPS_EACH, first=index * SOUPS_EACH, seed="k_dask", threads=1)


if __name__ == "__main__":
    with (
        LocalCluster(n_workers=2, host="127.0.0.1", dashboard_address="127.0.0.1:0") as cluster,
        Client(cluster) as client,
    ):
        first, *others = client.gather(client.map(part, range(PARTS)))
    census = sum(others, first)
    census.save(sys.argv[1])
    print(census.to_pandas()[["name", "count"]].head())
