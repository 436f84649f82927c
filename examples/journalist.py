"""Patterns worth a story, each with headlines to paste.

journalist.py HEADLINES
"""

import sys

import portent

study = portent.run(sys.argv[1], "study")
for row in study.top(20, hide_follow_ups=True).to_pylist():
    episode = study.explain(row["antecedent"], row["consequent"], posts=1)
    print(f"{row['rank']}. {episode.sentence}\n   {episode.verdict}")
    for occurrence in episode.occurrences[:2]:
        for post in occurrence["antecedent_posts"] + occurrence["consequent_posts"]:
            print(f"     {post['time'][:10]}  {post['text']}")
